// The columns of the spreadsheet in which a folder's records are mended.
import { embargoInWords } from '../../../core/bibliography/citable.ts';
import { cellOf } from '../../../core/bibliography/table/exact.ts';
import { keyOf } from '../../../core/bibliography/understand.ts';
import { FIELD_SPECS, type MetadataField, specOf } from '../../../core/metadata/metadata.ts';
import type { ChoiceSpec, EntriesSpec } from '../../../core/metadata/spec.ts';
import { accessInWords, accessOf, awaitsOpening, nameOf } from '../access.ts';
import type { Memory } from '../memory.ts';
import type { RecordFolder } from '../record-folders.ts';

/** A record's cells by key: a field's path, `embargo`, `withdrawn`, or `access.` and a file's name. */
export type Cells = Record<string, string>;

const NOT_STATED = 'not stated';

const FIXED_HEADINGS: [key: string, heading: string][] = [
  ['id', 'id'],
  ['folder', 'Folder'],
  ...FIELD_SPECS.map(([field, { label }]): [string, string] => [`metadata.${field}`, label]),
  ['embargo', 'Embargo until'],
  ['withdrawn', 'Withdrawn'],
  ['sheet', 'Sheet'],
];
const HEADINGS = new Map(FIXED_HEADINGS);
const KEYS = new Map([
  ...FIELD_SPECS.map(([field]) => [keyOf(field), `metadata.${field}`] as const),
  ...FIXED_HEADINGS.map(([key, heading]) => [keyOf(heading), key] as const),
]);

/** In a sheet a file has a number: `file.1` is its name, and `file.1.access` its access. */
export function columnKeys(ownFields: string[], files: number): string[] {
  const numbers = Array.from({ length: files }, (_, index) => index + 1);
  return [
    ...FIXED_HEADINGS.slice(0, -1).map(([key]) => key),
    ...ownFields.map((id) => `metadata.extra.${id}`),
    ...numbers.flatMap((number) => [`file.${number}`, `file.${number}.access`]),
    // Last, since Excel may leave out the empty cells at the end of a row.
    'sheet',
  ];
}

export function headingOf(key: string): string {
  if (key.startsWith('access.')) return `Access of ${key.slice('access.'.length)}`;
  if (key.startsWith('file.')) return `F${key.slice(1).replaceAll('.', ' ')}`;
  return HEADINGS.get(key) ?? key.replace('metadata.', '');
}

/** Undefined for a column that is none of ours. */
export function keyOfHeading(heading: string): string | undefined {
  const own = /^extra\.([a-z][a-z\d-]*)$/.exec(heading.trim().toLowerCase())?.[1];
  const [, number, access] = /^file(\d+)(access)?$/.exec(keyOf(heading)) ?? [];
  if (own) return `metadata.extra.${own}`;
  return number ? `file.${number}${access ? '.access' : ''}` : KEYS.get(keyOf(heading));
}

/** The part that an entry cannot do without besides its name, such as a contributor's role. */
export function neededChoice({ parts }: EntriesSpec): [string, ChoiceSpec] | undefined {
  return Object.entries(parts).find(
    (part): part is [string, ChoiceSpec] => part[1].kind === 'choice' && part[1].needed === true,
  );
}

/** One item of a list, such as `Somerville, Mary [Supervisor]`. */
export function itemText(field: MetadataField, item: unknown): string {
  const spec = specOf(field);
  const [part = '', choice] = (spec.kind === 'entries' && neededChoice(spec)) || [];
  const label = choice?.choices[(item as Record<string, string>)[part] ?? ''];
  return cellOf(field, [item]) + (label ? ` [${label}]` : '');
}

function fieldText(field: MetadataField, value: unknown): string {
  if (!Array.isArray(value)) return cellOf(field, value);
  return cellOf('title', value.map((item) => itemText(field, item)).join('; '));
}

/** A record that gives no id is known by its folder. */
export function sheetIdOf({ given, name }: RecordFolder): string {
  return given.id ?? `folder:${name}`;
}

export function cellsOf(found: RecordFolder, memory: Memory | undefined): Cells {
  const { given, json, files } = found;
  const cells: Cells = {
    embargo: embargoInWords(given.embargo),
    withdrawn: given.withdrawn ? 'yes' : 'no',
  };
  for (const [field] of FIELD_SPECS)
    cells[`metadata.${field}`] = fieldText(field, given.metadata[field]);
  for (const [id, value] of Object.entries(given.metadata.extra ?? {}))
    cells[`metadata.extra.${id}`] = value;
  for (const [index, name] of files.entries()) {
    const isWaiting = memory?.files.some(
      (file) => nameOf(file) === name && awaitsOpening(json, file),
    );
    cells[`file.${index + 1}`] = name;
    cells[`access.${name}`] = isWaiting ? NOT_STATED : accessInWords(accessOf(json, name));
  }
  return cells;
}
