import * as v from 'valibot';
import { DOI_PREFIX } from './doi.ts';
import { FormerAddressesSchema } from './former-addresses.ts';
import { LIMITS } from './limits.ts';
import type { Metadata } from './metadata/metadata.ts';
import { LineSchema, MetadataSchema } from './metadata/schema.ts';
import { type Lineage, LineageSchema } from './revision.ts';
import { isPartialDate } from './time.ts';
import { CACHING_MODES, DOCUMENT_TYPE_IDS, type DocumentType } from './vocabulary.ts';

/** The embargo of a file that is closed with no end. As the last day, it outlasts any other. */
export const NO_END = '9999-12-31';

/** The day on which something opens, or empty. Whoever holds the file clears it then. */
const EmbargoSchema = v.pipe(
  v.string(),
  v.check((day) => day === '' || (day.length === 10 && isPartialDate(day)), 'Not a day'),
);

export const Sha256Schema = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

/** One path segment of printable text, since it ends up in URLs and headers. */
export const FileNameSchema = v.pipe(
  v.string(),
  v.maxLength(LIMITS.fileName),
  v.regex(/^(?!\.\.?$)[^/\\\p{Cc}\p{Cs}]+$/u, 'Not a file name'),
);

const FileSchema = v.object({
  name: FileNameSchema,
  /** Describes the file in metadata. It never decides a response header. */
  type: v.pipe(LineSchema, v.regex(/^[\w.+-]+\/[\w.+-]+$/)),
  size: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LIMITS.fileBytes)),
  sha256: Sha256Schema,
  /** The file's own. Its version's embargo holds for it too. */
  embargo: v.optional(EmbargoSchema),
  /** The record's communities keep it while it is closed, and open it on its day. Else its author does. */
  heldBy: v.optional(v.literal('community')),
});

const VersionSchema = v.object({
  metadata: MetadataSchema,
  files: v.pipe(
    v.array(FileSchema),
    v.maxLength(LIMITS.files),
    v.check(
      (files) => new Set(files.map(({ name }) => name)).size === files.length,
      'Two files have the same name',
    ),
  ),
  /** Of all its files. */
  embargo: EmbargoSchema,
  /** Asks the community with this prefix, and no other, for a DOI. Only the current version's counts. */
  doiPrefix: v.optional(v.union([v.literal(''), v.pipe(v.string(), v.regex(DOI_PREFIX))])),
});

function bytesOf(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** The current version of a record, with the versions before it and the caching choice. */
export const ContentSchema = v.pipe(
  v.object({
    ...VersionSchema.entries,
    /** Oldest first, so `earlier[0]` is version 1. */
    earlier: v.array(VersionSchema),
    caching: v.picklist(CACHING_MODES),
    /** Whether `caching` follows the archivelet's setting. */
    inheritsCaching: v.boolean(),
    formerAddresses: v.optional(FormerAddressesSchema),
  }),
  v.check(
    (content) => bytesOf(content) <= LIMITS.recordBytes,
    `A record's description is limited to ${LIMITS.recordBytes} bytes`,
  ),
);

export const RecordIdSchema = v.pipe(
  v.string(),
  v.regex(/^urn:uuid:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, 'Not a urn:uuid: identifier'),
);

/** Rises whenever a record may hold something that earlier code would not understand. */
export const RECORD_SCHEMA = 2;

/** Proof for the author's other devices that the revision is the author's. Arc only hands it back. */
const SealSchema = v.optional(v.pipe(v.string(), v.regex(/^[\w.~-]+$/, 'Not a seal')));

const SEAL_BYTES = 80_000;

/** A seal that carries the fields which a community is not sent may take up their room. */
function hasRoomForSeal({ seal = '', content }: { seal?: string; content?: Content }): boolean {
  if (seal.length <= SEAL_BYTES) return true;
  return content !== undefined && seal.length + bytesOf(content) <= SEAL_BYTES + LIMITS.recordBytes;
}

/** A record's page in another community. Its fixed form leaves no room for a message or a query. */
export const MovedToSchema = v.pipe(
  v.string(),
  v.regex(
    /^(https:\/\/[a-z\d.-]{1,253}|http:\/\/(localhost|127\.0\.0\.1))(:\d{1,5})?\/records\/[a-z\d]{16}$/,
    'Not the address of a record',
  ),
);

/** One revision of a record: its content, or the tombstone of a withdrawal. It never changes. */
export const ItemSchema = v.pipe(
  v.variant('withdrawn', [
    v.object({
      schema: v.literal(RECORD_SCHEMA),
      id: RecordIdSchema,
      lineage: LineageSchema,
      seal: SealSchema,
      withdrawn: v.literal(false),
      content: ContentSchema,
    }),
    v.object({
      schema: v.literal(RECORD_SCHEMA),
      id: RecordIdSchema,
      lineage: LineageSchema,
      seal: SealSchema,
      withdrawn: v.literal(true),
      /** A tombstone stays in its set, so that harvesters of that set learn of it. */
      type: v.picklist(DOCUMENT_TYPE_IDS),
      /** The author lets the record's page go on giving the citation that readers last saw. */
      cited: v.optional(v.literal(true)),
      /** Where its author now publishes it. */
      movedTo: v.optional(MovedToSchema),
    }),
  ]),
  v.check((item) => hasRoomForSeal(item), 'The seal is too long'),
);

export type FileEntry = v.InferOutput<typeof FileSchema>;
export type Version = v.InferOutput<typeof VersionSchema>;
export type Content = v.InferOutput<typeof ContentSchema>;
export type Item = v.InferOutput<typeof ItemSchema>;
export type PublishedItem = Item & { withdrawn: false };
export type Tombstone = Item & { withdrawn: true };

export function publishedItem(id: string, lineage: Lineage, content: Content): PublishedItem {
  return { schema: RECORD_SCHEMA, id, lineage, withdrawn: false, content };
}

export function tombstone(id: string, lineage: Lineage, type: DocumentType): Tombstone {
  return { schema: RECORD_SCHEMA, id, lineage, withdrawn: true, type };
}

/** For readers, to whom a seal would only tell of past embargoes and of other communities. */
export function withoutSeal<T extends Item>(item: T): T {
  if (item.seal === undefined) return item;
  const { seal: _seal, ...rest } = item;
  return rest as T;
}

export function newRecordId(): string {
  return `urn:uuid:${crypto.randomUUID()}`;
}

export function firstVersion(metadata: Metadata, files: FileEntry[] = []): Content {
  return { metadata, files, embargo: '', earlier: [], caching: 'copy', inheritsCaching: true };
}

export function typeOf(item: Item): DocumentType {
  return item.withdrawn ? item.type : item.content.metadata.type;
}

/** Everything but what belongs to the whole record, so that an unknown field is kept. */
export function currentVersion(content: Content): Version {
  const {
    earlier: _earlier,
    caching: _caching,
    inheritsCaching: _inherits,
    formerAddresses: _former,
    ...version
  } = content;
  return version;
}

/** Oldest first; a version's number is its index plus one. */
export function versionsOf(content: Content): Version[] {
  return [...content.earlier, currentVersion(content)];
}

/** The day on which a file of a version opens: empty if it is open, and `NO_END` if it never will. */
export function embargoOn(file: FileEntry, { embargo }: Pick<Version, 'embargo'>): string {
  return file.embargo && file.embargo > embargo ? file.embargo : embargo;
}

export function openFiles(version: Version): FileEntry[] {
  return version.files.filter((file) => embargoOn(file, version) === '');
}

export function allFiles(content: Content): FileEntry[] {
  return versionsOf(content).flatMap(({ files }) => files);
}

/** The content with no own field but those named. It is the same object if it has no other. */
export function withOwnFields(content: Content, shown: readonly string[]): Content {
  const isShown = ([id]: [string, string]): boolean => shown.includes(id);
  const hasOthers = ({ metadata }: Version): boolean =>
    metadata.extra !== undefined && !Object.entries(metadata.extra).every(isShown);
  if (!hasOthers(content) && !content.earlier.some(hasOthers)) return content;
  const pruned = <T extends Version>(version: T): T => {
    const { extra = {}, ...metadata } = version.metadata;
    const kept = Object.entries(extra).filter(isShown);
    return {
      ...version,
      metadata: kept.length > 0 ? { ...metadata, extra: Object.fromEntries(kept) } : metadata,
    };
  };
  return { ...pruned(content), earlier: content.earlier.map(pruned) };
}

/** The only files that anyone may fetch from the author's browser. */
export function publicFiles(item: Item): FileEntry[] {
  return item.withdrawn ? [] : [...item.content.earlier, item.content].flatMap(openFiles);
}

/** The files that the author has asked communities to hold, closed or since opened. Link only overrides that. */
export function heldFiles(content: Content): FileEntry[] {
  return content.caching === 'link' ? [] : allFiles(content).filter(({ heldBy }) => heldBy);
}

/** The only files that may leave the author's browser: the public ones, and for Arc alone the held ones. */
export function sentFiles(item: Item): FileEntry[] {
  return item.withdrawn ? [] : [...new Set([...publicFiles(item), ...heldFiles(item.content)])];
}

/** No clock opens what is closed with no end, whatever a relay says the day is. */
export function canEnd(day: string): boolean {
  return day !== '' && day !== NO_END;
}

/** The files with a day that only their author can open. */
export function awaitingAuthor(
  version: Version,
  { caching }: Pick<Content, 'caching'>,
): FileEntry[] {
  return version.files.filter(
    (file) => canEnd(embargoOn(file, version)) && (!file.heldBy || caching === 'link'),
  );
}
