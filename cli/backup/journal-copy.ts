// The copy of each journal that lies beside the scheduled backups, and so outlives the data folder's disk.
import { hash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** Within the schedule's folder. */
export const JOURNAL_COPIES = '.kepler-journals';

const CHUNK_BYTES = 1024 ** 2;
/** More than a journal's first line. */
const HEAD_BYTES = 256;
/** What an erasure overwrites an id with. Nothing else changes in a journal's old lines. */
const BLANK = 0x5f;

function using<T>(path: string, flags: string | number, work: (file: number) => T): T {
  const file = fs.openSync(path, flags, 0o600);
  try {
    return work(file);
  } finally {
    fs.closeSync(file);
  }
}

function read(file: number, at: number, most = CHUNK_BYTES): Buffer {
  const bytes = Buffer.allocUnsafe(most);
  return bytes.subarray(0, fs.readSync(file, bytes, 0, most, at));
}

/**
 * `source` is the data folder's real path, and `journal` any copy of the journal, such as a backup's.
 * A trial copy of a server has another path, and a journal that was begun anew another first line.
 */
export function copyPath(folder: string, source: string, role: string, journal: string): string {
  const [head] = using(journal, 'r', (file) => read(file, 0, HEAD_BYTES).toString().split('\n'));
  const mark = hash('sha256', `${source} ${head}`).slice(0, 16);
  return join(folder, JOURNAL_COPIES, `${mark}-${role}.jsonl`);
}

/** Every server's copy of one role's journal in a schedule's folder. */
export function copiesIn(folder: string, role: string): string[] {
  const copies = join(folder, JOURNAL_COPIES);
  const names = fs.existsSync(copies) ? fs.readdirSync(copies) : [];
  return names.filter((name) => name.endsWith(`-${role}.jsonl`)).map((name) => join(copies, name));
}

/** Writes only what differs. False, with no entry lost, if the copy has one that the journal lacks. */
function extend(journal: number, copy: number): boolean {
  for (let at = 0; ; at += CHUNK_BYTES) {
    const [had, now] = [read(copy, at), read(journal, at)];
    if (!had.equals(now)) {
      if (had.some((byte, index) => byte !== now[index] && now[index] !== BLANK)) return false;
      for (let done = 0; done < now.length;)
        done += fs.writeSync(copy, now, done, now.length - done, at + done);
      fs.fsyncSync(copy);
    }
    if (now.length < CHUNK_BYTES) return true;
  }
}

/** Returns where the former copy was set aside, if it told another history. */
export function updateCopy(journal: string, path: string): string | undefined {
  if (!fs.existsSync(dirname(path))) fs.mkdirSync(dirname(path), { mode: 0o700 });
  const flags = fs.constants.O_RDWR | fs.constants.O_CREAT;
  const update = (): boolean =>
    using(journal, 'r', (from) => using(path, flags, (to) => extend(from, to)));
  if (update()) return undefined;
  const aside = `${path}.${Date.now()}`;
  fs.renameSync(path, aside);
  update();
  return aside;
}
