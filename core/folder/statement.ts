import { later, withOwnEmbargo } from '../archivelet/embargo.ts';
import { withFiles } from '../archivelet/files.ts';
import { withHolders } from '../archivelet/holding.ts';
import { isPdfName } from '../http/file-response.ts';
import { type FormerAddress, formerAddressesOf } from '../former-addresses.ts';
import { LIMITS } from '../limits.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { embargoOn, type FileEntry, NO_END, type Version } from '../record.ts';
import { UserError } from '../user-error.ts';
import type { Caching } from '../vocabulary.ts';
import { RECORD_FILE, type RecordFile } from './record-file.ts';

/** A file, with its path within its record's folder. */
export interface PlacedFile {
  path: string;
  file: FileEntry;
}

/** What one entry of a folder says of its record. */
export interface Statement {
  id?: string;
  version: Version;
  earlier: Version[];
  /** The hashes of the files that have an `access` of their own. */
  stated?: string[];
  withdrawn: boolean;
  caching?: Caching;
  addresses?: string[];
  requestDoi?: boolean;
  formerAddresses?: FormerAddress[];
  /** What could not be carried as it was given. */
  notes: string[];
}

function folderOf({ path }: PlacedFile): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** After those in `order`, PDFs come first, since readers are offered the first file. */
function inOrder(placed: PlacedFile[], order: string[]): FileEntry[] {
  const paths = order.map((path) => path.normalize());
  const place = ({ path }: PlacedFile): number =>
    paths.includes(path) ? paths.indexOf(path) : paths.length;
  const rank = ({ file: { name } }: PlacedFile): string => `${isPdfName(name) ? 0 : 1}${name}`;
  const sorted = placed.toSorted((a, b) => place(a) - place(b) || (rank(a) < rank(b) ? -1 : 1));
  return withFiles(
    [],
    sorted.map(({ file }) => file),
  );
}

/** The files with the names and types that record.json gives them, and every former address. */
function described(
  given: RecordFile,
  found: PlacedFile[],
): { placed: PlacedFile[]; formerAddresses: FormerAddress[] } {
  const rules = new Map(
    Object.entries(given.files).map(([path, rule]) => [path.normalize(), rule]),
  );
  const formerAddresses = formerAddressesOf(given.formerAddresses);
  const placed = found.map(({ path, file: plain }) => {
    const {
      name = plain.name,
      type = plain.type,
      formerAddresses: urls = [],
    } = rules.get(path) ?? {};
    const file = { ...plain, name, type };
    formerAddresses.push(...formerAddressesOf(urls, file));
    return { path, file };
  });
  if (formerAddresses.length > LIMITS.formerAddresses)
    throw new UserError(`${RECORD_FILE}, formerAddresses: The limit is ${LIMITS.formerAddresses}.`);
  return { placed, formerAddresses };
}

export function statementOfFile(file: FileEntry, metadata: Metadata, notes: string[]): Statement {
  const version = { metadata, files: [file], embargo: '' };
  return { version, earlier: [], withdrawn: false, notes };
}

export function statementOf(given: RecordFile, inFolder: PlacedFile[]): Statement {
  const { placed, formerAddresses } = described(given, inFolder);
  const notes: string[] = [];
  const access = new Map<string, string>();
  const held = new Map<string, boolean>();
  for (const [path, rule] of Object.entries(given.files)) {
    const found = placed.find((each) => each.path === path.normalize());
    // With the name misspelt, the real file would be published open.
    if (!found && !given.withdrawn && !rule.missing)
      throw new UserError(`${RECORD_FILE}, files.${path}: The folder has no such file.`);
    if (!found) continue;
    const { sha256 } = found.file;
    const day = rule.access === 'closed' ? NO_END : rule.access === 'open' ? '' : rule.access;
    // Bytes that lie under two names leave the folder only if both say so.
    if (rule.heldBy || day)
      held.set(sha256, rule.heldBy === 'community' && held.get(sha256) !== false);
    if (day !== undefined) access.set(sha256, later(day, access.get(sha256) ?? ''));
  }
  const versionIn = (folder: string | undefined, metadata: Metadata, embargo: string): Version => {
    const own = placed.filter((each) => folderOf(each) === folder);
    const files = inOrder(own, given.order).map((file) =>
      withOwnEmbargo(file, access.get(file.sha256) ?? ''),
    );
    if (files.length < own.length) notes.push('Files with the same bytes are published once.');
    return withHolders(
      { metadata, files, embargo },
      (file) =>
        embargoOn(file, { embargo }) !== '' &&
        (held.get(file.sha256) ?? given.heldBy === 'community'),
    );
  };
  const folders = new Set(placed.map(folderOf));
  const earlier = given.earlier.map(({ folder, metadata, embargo }, index) => {
    if (folder !== undefined && (folder === '' || !folders.delete(folder.normalize()))) {
      const fault = 'It must name a folder of its own, with files, beside this file.';
      throw new UserError(`${RECORD_FILE}, earlier.${index}.folder: ${fault}`);
    }
    return versionIn(folder?.normalize(), metadata ?? given.metadata, embargo ?? given.embargo);
  });
  const version = versionIn('', given.metadata, given.embargo);
  folders.delete('');
  notes.push(...[...folders].map((name) => `${name}/ is left out: a record has no subfolders.`));
  const { id, withdrawn, caching, requestDoi, communities: addresses } = given;
  return {
    id,
    version,
    earlier,
    stated: [...access.keys()].toSorted(),
    withdrawn,
    caching,
    requestDoi,
    addresses,
    formerAddresses,
    notes,
  };
}
