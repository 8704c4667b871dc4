import * as v from 'valibot';
import { ContactSchema } from './identity.ts';
import { LIMITS } from './limits.ts';
import { FIELD_IDS, specOf } from './metadata/metadata.ts';
import { ExtraIdSchema } from './metadata/schema.ts';
import { DATACITE_ELEMENTS, DC_ELEMENTS } from './metadata/spec.ts';
import { UserError } from './user-error.ts';
import {
  CACHING_MODES,
  DOCUMENT_TYPE_IDS,
  type DocumentType,
  FACETS,
  LICENCES,
} from './vocabulary.ts';

const FORMAT = 'kepler-profile';
const VERSION = 2;

/** OAI-PMH demands an address, and this domain is reserved for ones that are not real. */
export const NO_CONTACT = 'not-set@kepler.invalid';

export const MAX_LOGO_BYTES = 200_000;
const MAX_PROFILE_BYTES = 700_000;

/** The fields that a profile rules on. A title is always required, and a type always given. */
export const RULED_FIELDS = [
  'files',
  ...FIELD_IDS.filter((field) => field !== 'title' && field !== 'type'),
] as const;
export type Field = (typeof RULED_FIELDS)[number];

/** A hidden field is not asked for. A value that an import gave it is kept. */
export const NEEDS = ['required', 'recommended', 'optional', 'hidden'] as const;
export type Need = (typeof NEEDS)[number];

const EXTRA_KINDS = ['text', 'date', 'choice'] as const;

function text(most: number): v.GenericSchema<string> {
  return v.pipe(v.string(), v.trim(), v.maxLength(most, `Give at most ${most} characters`));
}

const Label = v.pipe(text(200), v.nonEmpty('Give a name'));

function list<In, Out>(
  item: v.GenericSchema<In, Out>,
  most: number,
): v.OptionalSchema<v.GenericSchema<In[], Out[]>, []> {
  return v.optional(
    v.pipe(
      v.array(item),
      v.transform((items) => [...new Set(items)]),
      v.maxLength(most, `Give at most ${most} entries`),
    ),
    [],
  );
}

function limit(most: number, usual = most): v.OptionalSchema<v.GenericSchema<number>, number> {
  const message = `Give a whole number from 1 to ${most}`;
  return v.optional(
    v.pipe(
      v.number(message),
      v.integer(message),
      v.minValue(1, message),
      v.maxValue(most, message),
    ),
    usual,
  );
}

const ExtraFieldSchema = v.pipe(
  v.strictObject({
    id: ExtraIdSchema,
    label: Label,
    kind: v.picklist(EXTRA_KINDS),
    need: v.optional(v.picklist(NEEDS), 'optional'),
    choices: list(Label, 500),
    /** The types of work that it is asked of. Without any, it is asked of all. */
    types: v.optional(v.array(v.picklist(DOCUMENT_TYPE_IDS))),
    /** The element that carries its value in `oai_dc`, and in `datacite` and `oai_openaire`. */
    dc: v.optional(v.picklist(DC_ELEMENTS)),
    datacite: v.optional(v.picklist(DATACITE_ELEMENTS)),
  }),
  v.check(({ kind, choices }) => kind !== 'choice' || choices.length > 0, 'Give some choices'),
);

const NeedsSchema = v.record(v.picklist(RULED_FIELDS), v.picklist(NEEDS));

/** In each list of what is allowed, empty means everything. */
export const ProfileSchema = v.strictObject({
  name: v.optional(Label, 'Kepler'),
  description: v.optional(text(1000), ''),
  /** Never SVG, which can carry a script. */
  logo: v.optional(
    v.pipe(
      v.string(),
      v.maxLength(Math.ceil(MAX_LOGO_BYTES / 3) * 4 + 30, 'A logo may have 200 KB at most'),
      v.regex(/^(data:image\/(png|jpeg|webp);base64,[\w+/=]+)?$/, 'Give a PNG, JPEG or WebP image'),
    ),
    '',
  ),
  accent: v.optional(
    v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i, 'Give a colour such as #1d4e89')),
    '#1d4e89',
  ),
  contact: v.optional(
    v.pipe(
      text(254),
      v.check(
        (given) => !given || v.is(ContactSchema.entries.email, given),
        'Give an email address',
      ),
    ),
    '',
  ),
  /** What is not named is optional. */
  fields: v.optional(NeedsSchema, {}),
  /** Where one type of work differs from `fields`. */
  fieldsByType: v.optional(v.record(v.picklist(DOCUMENT_TYPE_IDS), NeedsSchema)),
  extraFields: v.pipe(
    list(ExtraFieldSchema, LIMITS.extraFields),
    v.check(
      (fields) => new Set(fields.map(({ id }) => id)).size === fields.length,
      'Two extra fields have the same id',
    ),
  ),
  subjects: list(Label, 5000),
  types: list(v.picklist(DOCUMENT_TYPE_IDS), DOCUMENT_TYPE_IDS.length),
  licences: list(v.picklist(LICENCES.map(({ id }) => id)), LICENCES.length),
  /** Endings of file names, without the dot. */
  fileTypes: list(
    v.pipe(
      v.string(),
      v.transform((ending) =>
        ending
          .trim()
          .toLowerCase()
          .replace(/^\*?\./, ''),
      ),
      v.regex(/^[a-z\d]{1,12}(\.[a-z\d]{1,12})?$/, 'Give an ending such as pdf'),
    ),
    200,
  ),
  caching: list(v.picklist(CACHING_MODES), CACHING_MODES.length),
  /** An embargoed file must be left with the community, so that it opens on its day. */
  holdsEmbargoed: v.optional(v.boolean('Give true or false')),
  maxFileBytes: limit(LIMITS.fileBytes),
  maxFiles: limit(LIMITS.files),
  /** For one archivelet, withdrawn ones included. */
  maxRecords: limit(1_000_000, 50_000),
  facets: v.optional(v.array(v.picklist([...FACETS, 'readable'])), [...FACETS, 'readable']),
});

/** A community's face and its metadata standard. It binds archivelets, never outside sources. */
export type Profile = v.InferOutput<typeof ProfileSchema>;
export type ExtraField = Profile['extraFields'][number];

export const DEFAULT_PROFILE: Profile = v.parse(ProfileSchema, {});

/** Own fields that are no namesakes of the standard field which has the same use. */
const SYNONYMS: Partial<Record<Field, string[]>> = {
  contributors: ['supervisor', 'supervisors', 'advisor'],
  funding: ['funder'],
};

function letters(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * The own field that a community made before Kepler had this one, such as the Degree of the first
 * release's preset. Records have their values in it, so it stays the one that authors are asked.
 */
export function standInFor(
  { extraFields }: Profile,
  field: Field,
  type?: DocumentType,
): ExtraField | undefined {
  if (extraFields.length === 0 || field === 'files' || specOf(field).stored) return undefined;
  const names = [letters(field), letters(specOf(field).label), ...(SYNONYMS[field] ?? [])];
  return extraFields.find(
    (own) =>
      (type ? ownNeedOf(own, type) : own.need) !== 'hidden' &&
      [own.id, own.label].some((name) => names.includes(letters(name))),
  );
}

/** What a profile asks of one field, for one type of work. */
export function needOf(profile: Profile, field: Field, type: DocumentType): Need {
  const ruled = profile.fieldsByType?.[type]?.[field] ?? profile.fields[field];
  return ruled ?? (standInFor(profile, field, type) ? 'hidden' : 'optional');
}

export function ownNeedOf({ need, types = [] }: ExtraField, type: DocumentType): Need {
  return types.length === 0 || types.includes(type) ? need : 'hidden';
}

/** The ids of the own fields whose values readers may see. */
export function shownOwnFields({ extraFields }: Profile): string[] {
  return extraFields.filter(({ need }) => need !== 'hidden').map(({ id }) => id);
}

/** The own fields whose values go to harvesters in an element of Dublin Core or DataCite. */
export function mappedOwnFields({ extraFields }: Profile): ExtraField[] {
  return extraFields.filter(({ need, dc, datacite }) => need !== 'hidden' && (dc ?? datacite));
}

/** The profile with these of its own fields shown, and the others hidden. */
export function withOnlyOwnFields(profile: Profile, shown: string[]): Profile {
  const extraFields = profile.extraFields.map((field): ExtraField => {
    if (!shown.includes(field.id)) return { ...field, need: 'hidden' };
    return field.need === 'hidden' ? { ...field, need: 'optional' } : field;
  });
  return { ...profile, extraFields };
}

export function writeProfile(profile: Profile): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...profile }, null, 2)}\n`;
}

/** Reads a profile file. What it leaves out gets its default; a mistake in it is named. */
export function readProfile(json: string): Profile {
  let given: unknown;
  try {
    given = JSON.parse(json);
  } catch {
    throw new UserError('This file is not JSON, so it is no Kepler profile.');
  }
  if (!v.is(v.looseObject({ format: v.literal(FORMAT), version: v.number() }), given)) {
    throw new UserError('This file is no Kepler profile.');
  }
  const { format: _format, version, ...rest } = given;
  if (version > VERSION) throw new UserError('This profile was written by a newer Kepler.');
  const result = v.safeParse(ProfileSchema, rest);
  if (!result.success) {
    const [issue] = result.issues;
    throw new UserError(`The profile has a mistake at ${v.getDotPath(issue)}. ${issue.message}.`);
  }
  if (new TextEncoder().encode(JSON.stringify(result.output)).length > MAX_PROFILE_BYTES) {
    throw new UserError(`A profile may have ${MAX_PROFILE_BYTES / 1000} KB at most.`);
  }
  return result.output;
}

/** Any accent is made dark or light enough to read on the page. It follows the design tokens. */
export function accentStyles({ accent }: Pick<Profile, 'accent'>): string {
  if (accent === DEFAULT_PROFILE.accent) return '';
  const shade = (lightness: string, chroma: number): string =>
    `oklch(from ${accent} ${lightness} min(c, ${chroma}) h)`;
  return `:root:root {
  --accent: light-dark(${shade('min(l, 0.45)', 0.17)}, ${shade('max(l, 0.8)', 0.1)});
  --on-accent: light-dark(#ffffff, ${shade('0.22', 0.04)});
  --accent-wash: light-dark(${shade('0.955', 0.015)}, ${shade('0.28', 0.035)});
}
`;
}
