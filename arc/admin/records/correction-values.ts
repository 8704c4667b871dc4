// Between a description and the inputs of the form that corrects it. Both follow the table of fields.
import { same } from '../../../core/metadata/canonical.ts';
import {
  type Entry,
  type FieldKey,
  specAt,
  tidyValue,
  type Value,
  valueAt,
} from '../../../core/archivelet/field-change.ts';
import { type Profile, shownOwnFields } from '../../../core/community.ts';
import { FIELD_IDS, type Metadata, type Person } from '../../../core/metadata/metadata.ts';
import type { EntriesSpec } from '../../../core/metadata/spec.ts';
import { tidyLine } from '../../../core/metadata/tidy.ts';
import { withParts } from '../../../core/names/name.ts';
import type { Form, FormValues } from '../../web/form.ts';

/** A paper may have thousands of authors, so a form has one stretch of each list. */
export const ROWS_SHOWN = 50;
const EMPTY_ROWS = 2;
const NAME_PARTS = ['family', 'given', 'suffix', 'nameType'];

/** The description that a form corrects. `from` is the first entry that it shows of each list. */
export interface Sheet {
  metadata: Metadata;
  profile: Profile;
  from: number;
}

export function keysOf({ profile }: Sheet): FieldKey[] {
  return [...FIELD_IDS, ...shownOwnFields(profile).map((id): FieldKey => `extra.${id}`)];
}

/** The numbers of a list's rows in the form. Empty ones follow its last entry. */
export function rowsOf({ metadata, from }: Sheet, key: FieldKey): number[] {
  const left = valueAt(metadata, key).length - from;
  const count = left > ROWS_SHOWN ? ROWS_SHOWN : left < 0 ? 0 : left + EMPTY_ROWS;
  return Array.from({ length: count }, (_, n) => from + n);
}

export function valuesOf(sheet: Sheet): FormValues {
  const inputs = keysOf(sheet).flatMap((key): [string, string][] => {
    const [spec, value] = [specAt(key), valueAt(sheet.metadata, key)];
    if (spec.kind === 'words') return [[key, (value as string[]).map(tidyLine).join('\n')]];
    // A browser would drop a line end from a one-line input, and so join two words.
    if (spec.kind !== 'entries')
      return [[key, spec.kind === 'paragraphs' ? (value as string) : tidyLine(value as string)]];
    return rowsOf(sheet, key).flatMap((row) =>
      Object.entries((value as Entry[])[row] ?? {}).map(([part, text = '']): [string, string] => [
        `${key}.${row}.${part}`,
        tidyLine(text),
      ]),
    );
  });
  return Object.fromEntries(inputs.filter(([, text]) => text));
}

/** A new name is taken apart anew, unless the reviewer has also said how. */
function entryIn(form: Form, prefix: string, { parts }: EntriesSpec, before: Entry): Entry {
  const typed: Entry = {};
  for (const part of Object.keys(parts))
    typed[part] = form.has(prefix + part) ? form.line(prefix + part) : tidyLine(before[part] ?? '');
  const changed = Object.keys(parts).filter((part) => typed[part] !== tidyLine(before[part] ?? ''));
  if (changed.length === 0) return before;
  const isRenamed = changed.includes('name') && !changed.some((part) => NAME_PARTS.includes(part));
  if (!isRenamed || !typed.name) return typed;
  return withParts({ ...typed, family: '', given: '', suffix: '' } as Person);
}

/** Each entry with the row that it came from. An entry whose first part was emptied is removed. */
function entriesIn(form: Form, sheet: Sheet, key: FieldKey, spec: EntriesSpec): [Entry, number][] {
  const before = valueAt(sheet.metadata, key) as Entry[];
  const [main = ''] = Object.keys(spec.parts);
  const rows = rowsOf(sheet, key);
  const entries = [...new Set([...before.keys(), ...rows])].flatMap((row): [Entry, number][] => {
    const was = before[row];
    const entry = rows.includes(row) ? entryIn(form, `${key}.${row}.`, spec, was ?? {}) : was;
    // A new row with no name stays if it says anything else, so that validation points at it.
    const stays = entry?.[main] || (!was && tidyValue(key, [entry ?? {}]).length > 0);
    return entry && stays ? [[entry, row]] : [];
  });
  const placeOf = ([, row]: [Entry, number]): number => Number(form.line(`${key}.${row}.place`));
  const moved = entries.filter((each) => Number.isInteger(placeOf(each)) && placeOf(each) > 0);
  return moved
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .reduce(
      (list, each) => list.toSpliced(placeOf(each) - 1, 0, each),
      entries.filter((each) => !moved.includes(each)),
    );
}

export interface Typed {
  /** Only of the fields that the reviewer has changed. */
  values: Map<FieldKey, Value>;
  /** The input to blame for a problem at a path of the corrected content. */
  inputAt: (path: string) => string;
}

/** An input that was not sent leaves its value as it is. */
export function typedIn(form: Form, sheet: Sheet): Typed {
  const values = new Map<FieldKey, Value>();
  const origins = new Map<string, number[]>();
  for (const key of keysOf(sheet)) {
    const [spec, before] = [specAt(key), valueAt(sheet.metadata, key)];
    let value = before;
    if (spec.kind === 'entries') {
      const entries = entriesIn(form, sheet, key, spec);
      value = entries.map(([entry]) => entry);
      origins.set(
        key,
        entries.map(([, row]) => row),
      );
    } else if (form.has(key)) value = spec.kind === 'words' ? form.rows(key) : form.text(key);
    const tidy = tidyValue(key, value);
    if (!same(tidy, tidyValue(key, before))) values.set(key, tidy);
  }
  return {
    values,
    inputAt(path) {
      const [, key = '', index, part] =
        /^metadata\.((?:extra\.)?[\w-]+)(?:\.(\d+)\.(\w+))?/.exec(path) ?? [];
      const row = origins.get(key)?.[Number(index)];
      if (!keysOf(sheet).includes(key as FieldKey)) return '';
      return row !== undefined && rowsOf(sheet, key as FieldKey).includes(row)
        ? `${key}.${row}.${part}`
        : key;
    },
  };
}
