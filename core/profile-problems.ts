import * as v from 'valibot';
import {
  DEFAULT_PROFILE,
  type Need,
  needOf,
  ownNeedOf,
  type Profile,
  RULED_FIELDS,
} from './community.ts';
import { isBlank } from './metadata/metadata.ts';
import {
  awaitingAuthor,
  type Content,
  ContentSchema,
  type FileEntry,
  type Version,
} from './record.ts';
import { isPartialDate } from './time.ts';

export const ProblemSchema = v.object({
  /** A dotted path into the content, such as `metadata.creators.0.orcid`; empty for the whole. */
  path: v.string(),
  /** `not-allowed` is a value that the community's profile does not list. */
  kind: v.picklist(['required', 'invalid', 'too-long', 'not-allowed']),
  /** For `too-long`: the most characters, entries or bytes allowed. */
  limit: v.optional(v.number()),
});
export type Problem = v.InferOutput<typeof ProblemSchema>;

/** The paths of the fields that are empty although the profile has this need of them. */
export function lacking({ metadata, files }: Version, profile: Profile, need: Need): string[] {
  const isEmpty = (value: unknown): boolean =>
    isBlank(typeof value === 'string' ? value.trim() : value);
  const { type, extra } = metadata;
  return [
    ...(need === 'required' && isEmpty(metadata.title) ? ['metadata.title'] : []),
    ...RULED_FIELDS.filter((field) => needOf(profile, field, type) === need)
      .filter((field) => isEmpty(field === 'files' ? files : metadata[field]))
      .map((field) => (field === 'files' ? field : `metadata.${field}`)),
    ...profile.extraFields
      .filter((field) => ownNeedOf(field, type) === need && isEmpty(extra?.[field.id]))
      .map(({ id }) => `metadata.extra.${id}`),
  ];
}

function unlisted(path: string, values: string[], allowed: string[]): Problem[] {
  // The exact spelling is the usual case, and spares lowering a list of thousands.
  const isAllowed = (value: string): boolean =>
    allowed.includes(value) || allowed.some((each) => each.toLowerCase() === value.toLowerCase());
  const breach = allowed.length > 0 && values.some((value) => value && !isAllowed(value));
  return breach ? [{ path, kind: 'not-allowed' }] : [];
}

export function fileProblems(
  file: Pick<FileEntry, 'name' | 'size'>,
  path: string,
  profile: Profile,
): Problem[] {
  const { fileTypes, maxFileBytes: limit } = profile;
  const name = file.name.toLowerCase();
  if (fileTypes.length > 0 && !fileTypes.some((ending) => name.endsWith(`.${ending}`))) {
    return [{ path: `${path}.name`, kind: 'not-allowed' }];
  }
  return file.size > limit ? [{ path: `${path}.size`, kind: 'too-long', limit }] : [];
}

function cachingProblems({ caching }: Content, profile: Profile): Problem[] {
  return unlisted('caching', [caching], profile.caching);
}

/** A file that is closed with no end has no day to miss, so it may stay with its author. */
function holdingProblems(content: Content, profile: Profile): Problem[] {
  return (profile.holdsEmbargoed ? awaitingAuthor(content, content) : []).map((file) => ({
    path: `files.${content.files.indexOf(file)}.heldBy`,
    kind: 'required',
  }));
}

/** Of a revision that changes only access or the copy setting of those `before`, which have passed. */
export function accessBreaches(content: Content, before: Content[], profile: Profile): Problem[] {
  const sameMode = before.some(({ caching }) => caching === content.caching);
  const borne = before.flatMap((each) => holdingProblems(each, profile)).map(({ path }) => path);
  return [
    ...(sameMode ? [] : cachingProblems(content, profile)),
    ...holdingProblems(content, profile).filter(({ path }) => !borne.includes(path)),
  ];
}

/** Where well-formed content falls short of a profile. The tab and Arc both judge by this. */
export function breachesOf(content: Content, profile: Profile): Problem[] {
  const { metadata, files } = content;
  const { maxFiles } = profile;
  return [
    ...lacking(content, profile, 'required').map((path): Problem => ({ path, kind: 'required' })),
    ...unlisted('metadata.type', [metadata.type], profile.types),
    ...unlisted('metadata.subjects', metadata.subjects, profile.subjects),
    ...unlisted('metadata.licence', [metadata.licence], profile.licences),
    ...profile.extraFields.flatMap(({ id, kind, choices }): Problem[] => {
      const [path, value = ''] = [`metadata.extra.${id}`, metadata.extra?.[id]];
      if (kind === 'choice') return unlisted(path, [value], choices);
      return kind === 'date' && value && !isPartialDate(value) ? [{ path, kind: 'invalid' }] : [];
    }),
    ...files.flatMap((file, index) => fileProblems(file, `files.${index}`, profile)),
    ...(files.length > maxFiles
      ? [{ path: 'files', kind: 'too-long', limit: maxFiles } as const]
      : []),
    ...cachingProblems(content, profile),
    ...holdingProblems(content, profile),
  ];
}

/** What stops tidied content from being published. The default profile requires only a title. */
export function problemsOf(content: Content, profile: Profile = DEFAULT_PROFILE): Problem[] {
  const problems = (v.safeParse(ContentSchema, content).issues ?? []).map((issue): Problem => {
    const path = v.getDotPath(issue) ?? '';
    if (issue.type === 'non_empty') return { path, kind: 'required' };
    if (issue.type === 'max_length' || issue.type === 'max_value') {
      return { path, kind: 'too-long', limit: Number(issue.requirement) };
    }
    return { path, kind: path === '' ? 'too-long' : 'invalid' };
  });
  const breaches = breachesOf(content, profile);
  return [...breaches, ...problems.filter(({ path }) => !breaches.some((b) => b.path === path))];
}
