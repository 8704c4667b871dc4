import { safeName } from '../../core/archivelet/files.ts';
import { RECORD_FILE } from '../../core/folder/record-file.ts';
import type { FormerAddress } from '../../core/former-addresses.ts';
import { type Content, embargoOn, type FileEntry, NO_END, versionsOf } from '../../core/record.ts';
import { folderStemOf, freeFileName } from '../publish/file-names.ts';
import type { Bag } from './bag.ts';
import type { OwnRecord } from './own-records.ts';

export const ABSENCES = {
  closed: 'It is closed, and only its author has it',
  link: 'It is Link only, and only its author has it',
  uncopied: 'The server had no copy',
  damaged: "The server's copy is missing or damaged",
} as const;

export interface ExportedFile {
  file: FileEntry;
  version: number;
  /** `open`, `closed`, or the day on which it opens. */
  access: string;
  /** Within the record's folder. */
  path: string;
  absence?: keyof typeof ABSENCES;
}

export interface RecordFolder {
  name: string;
  files: ExportedFile[];
}

/** Where the cache has the copy that this record's depositor has delivered. */
export type CopyOf = (file: FileEntry) => string | undefined;

/** Windows refuses most of these signs, and common BagIt tools misread a percent sign. */
function portable(name: string): string {
  return name
    .normalize()
    .replace(/[<>:"|?*%]|[. ]$/g, '_')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '_$&');
}

function accessOn(day: string): string {
  return day === NO_END ? 'closed' : day || 'open';
}

function folderOfVersion(number: number): string {
  return `v${number}`;
}

function planned(content: Content): ExportedFile[] {
  const folders = content.earlier.map((_version, index) => folderOfVersion(index + 1));
  return versionsOf(content).flatMap((version, index) => {
    const folder = folders[index];
    const taken = folder ? [] : [...folders];
    return version.files.map((file) => {
      const name = freeFileName(portable(file.name), taken);
      taken.push(name);
      const path = folder ? `${folder}/${name}` : name;
      return { file, version: index + 1, access: accessOn(embargoOn(file, version)), path };
    });
  });
}

/** It names only the files that are there, or `kepler publish` would hold the record back. */
function recordFileOf(record: OwnRecord, content: Content, present: ExportedFile[]): object {
  const ownerOf = ({ file: named }: FormerAddress): ExportedFile | undefined =>
    present.findLast(({ file }) => file.sha256 === named?.sha256) ??
    present.findLast(({ file }) => file.name === named?.name);
  const urlsOf = (owner: ExportedFile | undefined): string[] | undefined => {
    const own = record.formerAddresses.filter((address) => ownerOf(address) === owner);
    return own.length > 0 ? own.map(({ url }) => url) : undefined;
  };
  const files = present.map((each) => {
    const { file, access, path } = each;
    const name = file.name === safeName(path.replace(/.*\//, '')) ? undefined : file.name;
    // The version's embargo is given once, so that one edit can move it. An earlier file always
    // has an access, or it would take that of its namesake in the current version.
    const isStated = access === 'open' || file.embargo || each.version <= content.earlier.length;
    const own = isStated ? accessOn(file.embargo ?? '') : undefined;
    const rule = { access: own, heldBy: file.heldBy, name, type: file.type };
    return [path, { ...rule, formerAddresses: urlsOf(each) }] as const;
  });
  const earlier = content.earlier.map(({ metadata, embargo }, index) => {
    const hasFiles = present.some(({ version }) => version === index + 1);
    return { folder: hasFiles ? folderOfVersion(index + 1) : undefined, metadata, embargo };
  });
  return {
    format: 1,
    id: record.id,
    withdrawn: record.state === 'published' ? undefined : true,
    metadata: content.metadata,
    embargo: content.embargo || undefined,
    // "Copy when popular" is left out: nobody would be online to serve the files meanwhile.
    caching: content.caching === 'link' ? 'link' : undefined,
    formerAddresses: urlsOf(undefined),
    order: present.map(({ path }) => path),
    files: Object.fromEntries(files),
    earlier,
  };
}

export async function addRecordFolder(
  bag: Bag,
  record: OwnRecord,
  content: Content,
  copyOf: CopyOf,
): Promise<RecordFolder> {
  const name = `${folderStemOf(content.metadata)}-${record.key}${record.isEdit ? '-edit' : ''}`;
  const files = planned(content);
  for (const each of files) {
    const { file, access, path } = each;
    const from = copyOf(file);
    if (from && (await bag.addFile(`${name}/${path}`, from, file))) continue;
    if (from) each.absence = 'damaged';
    else if (content.caching === 'link') each.absence = 'link';
    else each.absence = access === 'open' || file.heldBy ? 'uncopied' : 'closed';
  }
  const present = files.filter(({ absence }) => !absence);
  const json = JSON.stringify(recordFileOf(record, content, present), null, 2);
  bag.addText(`${name}/${RECORD_FILE}`, `${json}\n`);
  return { name, files };
}
