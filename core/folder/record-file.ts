import { closest, distance } from 'fastest-levenshtein';
import * as v from 'valibot';
import { decodeText, lineThatSpoilsUtf8 } from '../text/decode.ts';
import { isFormerUrl, tidyUrl } from '../former-addresses.ts';
import { isWebUrl } from '../identifiers.ts';
import { FIELDS } from '../metadata/fields.ts';
import { blankMetadata, blankOf, type Metadata, type Person } from '../metadata/metadata.ts';
import { ExtraSchema, MetadataSchema } from '../metadata/schema.ts';
import type { EntriesSpec, Spec, Table } from '../metadata/spec.ts';
import { tidyLine, tidyMetadata } from '../metadata/tidy.ts';
import { withParts } from '../names/name.ts';
import { FileNameSchema } from '../record.ts';
import { isPartialDate } from '../time.ts';
import { messageOf, UserError } from '../user-error.ts';
import { CACHING_MODES } from '../vocabulary.ts';

// json-schema.ts describes the same format, and a test holds the two together.
export const RECORD_FILE = 'record.json';
export const MAX_RECORD_FILE_BYTES = 5_000_000;
const FORMAT = 1;

/** A year such as 0027 is a slip, and would open the files at once. */
function isDay(text: string): boolean {
  return text.length === 10 && isPartialDate(text) && text >= '1900';
}

/** An unknown key is refused, since it may be a misspelt restriction. */
function fields<T extends v.ObjectEntries>(
  entries: T,
): v.StrictObjectSchema<T, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected, input }) => {
    if (expected === 'Object') return 'Give an object';
    if (expected !== 'never') return 'It is missing';
    const key = String(input).toLowerCase();
    const near = closest(key, Object.keys(entries));
    return `There is no such field${distance(key, near) <= 2 ? `. Did you mean "${near}"?` : ''}`;
  });
}

function textThat(test: (text: string) => boolean, message: string): v.GenericSchema<string> {
  return v.pipe(v.string(message), v.check(test, message));
}

const Text = v.string('Give text in quotes');
const Embargo = textThat((day) => day === '' || isDay(day), 'Give a day such as "2030-06-30"');
const HeldBy = v.optional(v.picklist(['author', 'community'], 'Give "author" or "community"'));
const Address = textThat(isWebUrl, 'Give an address such as "https://papers.example.org"');
const FormerAddresses = v.array(
  textThat(
    (url) => isFormerUrl(tidyUrl(url)),
    'Give an address such as "https://old.example.org/39/"',
  ),
  'Give a list',
);

/** Text alone stands for an entry's first part, such as an author's name. */
function entrySchema({ parts }: EntriesSpec): v.GenericSchema {
  const [main = ''] = Object.keys(parts);
  return v.pipe(
    v.unknown(),
    v.transform((given) => (typeof given === 'string' ? { [main]: given } : given)),
    fields(optionalFields(parts)),
    v.transform((given) => ({ ...blankOf(parts), ...given })),
  );
}

function givenSchema(spec: Spec): v.GenericSchema {
  if (spec.kind === 'words') return v.array(Text, 'Give a list');
  return spec.kind === 'entries' ? v.array(entrySchema(spec), 'Give a list') : Text;
}

function optionalFields(table: Table): v.ObjectEntries {
  return Object.fromEntries(
    Object.entries(table).map(([name, spec]) => [name, v.optional(givenSchema(spec))]),
  );
}

function understood(given: object): Metadata {
  const metadata = { ...blankMetadata(), ...given };
  const parsed = <T extends Person>(people: T[] = []): T[] => people.map((one) => withParts(one));
  const { creators, contributors } = metadata;
  return tidyMetadata({
    ...metadata,
    creators: parsed(creators),
    contributors: parsed(contributors),
  });
}

/** Identifiers are checked once they are tidy, so that a pasted DOI link is as good as in the app. */
const TidyMetadataSchema = v.pipe(
  fields({
    ...optionalFields(FIELDS),
    title: textThat((title) => title.trim() !== '', 'Give a title'),
    extra: ExtraSchema,
  }),
  v.transform((given) => understood(given)),
  MetadataSchema,
);

export const AccessSchema = fields({
  access: v.optional(
    textThat(
      (access) => access === 'open' || access === 'closed' || isDay(access),
      'Give "open", "closed" or a day such as "2030-06-30"',
    ),
  ),
  /** What readers see, where that cannot be its name on the disk. */
  name: v.optional(
    textThat((name) => v.is(FileNameSchema, name) && name === tidyLine(name), 'Give a file name'),
  ),
  type: v.optional(
    textThat(
      (type) => /^[\w.+-]{1,200}\/[\w.+-]{1,200}$/.test(type),
      'Give a type such as "text/csv"',
    ),
  ),
  formerAddresses: v.optional(FormerAddresses),
  heldBy: HeldBy,
  /** The folder may lack the file. The rule holds once it is there. */
  missing: v.optional(v.boolean('Give true or false, with no quotes')),
});

export const EarlierSchema = fields({
  folder: v.optional(v.string('Give the name of a folder')),
  metadata: v.optional(TidyMetadataSchema),
  embargo: v.optional(Embargo),
});

export const RecordFileSchema = fields({
  $schema: v.optional(v.string()),
  format: v.optional(v.literal(FORMAT, `This release reads format ${FORMAT}. Upgrade Kepler`)),
  id: v.optional(textThat((id) => id.trim() !== '', 'Give some text that never changes')),
  metadata: TidyMetadataSchema,
  embargo: v.optional(Embargo, ''),
  /** Of the files that only `embargo` closes, in every version. */
  heldBy: HeldBy,
  withdrawn: v.optional(v.boolean('Give true or false, with no quotes'), false),
  requestDoi: v.optional(v.boolean('Give true or false, with no quotes')),
  caching: v.optional(v.picklist(CACHING_MODES, 'Give "copy", "popular" or "link"')),
  communities: v.optional(
    v.pipe(v.array(Address, 'Give a list'), v.nonEmpty('Name one, or set "withdrawn" to true')),
  ),
  formerAddresses: v.optional(FormerAddresses, []),
  /** Paths. These files come first in their versions, in this order. */
  order: v.optional(v.array(Text, 'Give a list'), []),
  /** By path within the record's folder. */
  files: v.optional(
    v.pipe(
      v.unknown(),
      v.check((given) => !Array.isArray(given), 'Give an object, by file name'),
      v.record(v.string(), AccessSchema, 'Give an object, by file name'),
    ),
    {},
  ),
  /** Oldest first. */
  earlier: v.optional(v.array(EarlierSchema, 'Give a list'), []),
});

export type RecordFile = v.InferOutput<typeof RecordFileSchema>;

export function isRecordFile(name: string): boolean {
  return name.toLowerCase() === RECORD_FILE;
}

/** Throws a `UserError` that names each faulty field. */
export function readRecordFile(bytes: Uint8Array): RecordFile {
  const text = decodeText(bytes);
  const line = lineThatSpoilsUtf8(bytes, text);
  if (line) throw new UserError(`${RECORD_FILE} has a byte in line ${line} that is not UTF-8.`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${RECORD_FILE} is not JSON: ${messageOf(error)}.`);
  }
  const { success, output, issues } = v.safeParse(RecordFileSchema, json);
  if (success) return output;
  const faults = issues.slice(0, 10).map((issue) => {
    const where = [RECORD_FILE, v.getDotPath(issue)].filter(Boolean).join(', ');
    return `${where}: ${issue.message.replace(/(?<!\?)$/, '.')}`;
  });
  throw new UserError(faults.join(' '));
}
