import { diffArrays, diffWords } from 'diff';
import type { Profile } from '../../../core/community.ts';
import { accessTo } from '../../../core/formats/access.ts';
import { inWords } from '../../../core/metadata/in-words.ts';
import {
  FIELD_IDS,
  type Metadata,
  type MetadataField,
  specOf,
} from '../../../core/metadata/metadata.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import type { Content, FileEntry, Version } from '../../../core/record.ts';
import { formatSize } from '../../../core/text/size.ts';
import { findLicence } from '../../../core/vocabulary.ts';
import { element, type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Messages } from '../../messages/en.ts';

/** Texts that differ by more words are shown whole, since comparing them would take long. */
const MAX_EDITS = 500;

export function labelOf(t: Messages, field: string, { extraFields }: Profile): string {
  const [, extra] = field.split('extra.');
  const known = FIELD_IDS.find((id) => id === field);
  if (known) return t.formField(known);
  const others: Record<string, string> = {
    files: t.record.files,
    embargo: t.review.embargo,
    caching: t.review.caching,
  };
  if (!extra) return others[field] ?? field;
  return extraFields.find(({ id }) => id === extra)?.label ?? extra;
}

function fileInWords(t: Messages, file: FileEntry, version: Version): string {
  const { level, opens } = accessTo(file, version);
  const access = opens
    ? t.review.embargoedUntil(opens)
    : level === 'open'
      ? t.review.open
      : t.review.closed;
  return `${file.name} (${formatSize(file.size)}, SHA-256 ${file.sha256.slice(0, 16)}…): ${access}`;
}

function fieldInWords(t: Messages, metadata: Metadata, field: MetadataField): string {
  const text = inWords(metadata, field);
  const id = metadata[field];
  return specOf(field).kind === 'choice' && typeof id === 'string'
    ? t.choice(field, id, text)
    : text;
}

function textsOf(t: Messages, version: Version): Record<string, string> {
  const { metadata, files } = version;
  const { licence, extra = {} } = metadata;
  return {
    ...Object.fromEntries(FIELD_IDS.map((field) => [field, fieldInWords(t, metadata, field)])),
    licence: findLicence(licence)?.label ?? t.record.allRights,
    ...Object.fromEntries(Object.entries(extra).map(([id, value]) => [`extra.${id}`, value])),
    files: files.map((file) => fileInWords(t, file, version)).join('\n'),
  };
}

/** All that a revision says, its earlier versions included: readers see those too. */
function rowsOf(
  t: Messages,
  content: Content,
  profile: Profile,
): Map<string, [label: string, text: string]> {
  const rows = new Map<string, [string, string]>();
  const add = (texts: Record<string, string>, prefix = ''): void => {
    for (const [field, text] of Object.entries(texts)) {
      rows.set(prefix + field, [prefix + labelOf(t, field, profile), text]);
    }
  };
  add({ ...textsOf(t, content), caching: t.profile.caching[content.caching] });
  for (const [index, version] of content.earlier.entries()) {
    add(textsOf(t, version), t.labelled(t.record.version(index + 1), ''));
  }
  return rows;
}

function list(rows: [label: string, value: Fragment][]): Markup {
  return html`<dl class="details verbatim">
    ${rows.map(([label, value]) => [element('dt', {}, label), element('dd', {}, value)])}
  </dl>`;
}

export function description(t: Messages, content: Content, profile: Profile): Markup {
  return list([...rowsOf(t, content, profile).values()].filter(([, text]) => text));
}

function markedWords(before: string, after: string): Fragment {
  const changes = diffWords(before, after, { maxEditLength: MAX_EDITS });
  return (
    changes?.map(({ value, added, removed }) =>
      added || removed ? element(added ? 'ins' : 'del', {}, value) : value,
    ) ?? [element('del', {}, before), element('ins', {}, after)]
  );
}

/** A list has a line for each entry. Words are compared within an entry, never across two. */
function marked(before: string, after: string): Fragment {
  const changes = diffArrays(before.split('\n'), after.split('\n'), { maxEditLength: MAX_EDITS });
  if (!changes) return [element('del', {}, before), element('ins', {}, after)];
  const lines = changes.flatMap(({ value, added, removed }, place): Fragment[] => {
    const [previous, next] = [changes[place - 1], changes[place + 1]];
    if (added) {
      const paired = previous?.removed ? previous.value.length : 0;
      return value.slice(paired).map((line) => markedWords('', line));
    }
    if (!removed) return value;
    return value.map((line, n) => markedWords(line, (next?.added && next.value[n]) || ''));
  });
  return lines.map((line, n) => [n > 0 && '\n', line]);
}

export function differences(
  t: Messages,
  listed: Content,
  offered: Content,
  profile: Profile,
): Markup {
  const [before, after] = [rowsOf(t, listed, profile), rowsOf(t, offered, profile)];
  const rows = [...new Map([...after, ...before])].flatMap(
    ([key, [label]]): [string, Fragment][] => {
      const [was = '', is = ''] = [before.get(key)?.[1], after.get(key)?.[1]];
      return was === is ? [] : [[label, marked(was, is)]];
    },
  );
  return rows.length > 0 ? list(rows) : html`<p>${t.review.same}</p>`;
}

export function problemInWords(
  t: Messages,
  { path, kind, limit }: Problem,
  profile: Profile,
): string {
  const [, file] = /files\.\d+\.(name|size)$/.exec(path) ?? [];
  if (path.endsWith('.heldBy')) return t.review.notHeld;
  if (file === 'name') return t.review.wrongFileType;
  if (file === 'size') return t.review.fileTooLarge(formatSize(limit ?? 0));
  const fault = {
    required: t.review.missing,
    invalid: t.review.invalid,
    'too-long': t.review.tooLong(limit ?? 0),
    'not-allowed': t.review.notAllowed,
  };
  return t.review.problem(labelOf(t, path.replace(/^metadata\./, ''), profile), fault[kind]);
}
