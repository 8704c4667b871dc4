import { lchownSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { freshDraft } from '../background/leftovers.ts';

const VERSION = 1;

/** Each has a file of its own in the data folder, so neither writes over the other's news. */
export const NOTE_FILES = { command: 'last-backup.json', schedule: 'backup-schedule.json' };
export type BackupOrigin = keyof typeof NOTE_FILES;

const GoodSchema = v.object({
  time: v.number(),
  path: v.string(),
  /** The bytes that it restores, and those of them that it shares with no earlier backup. */
  bytes: v.number(),
  addedBytes: v.number(),
  /** How many cached files it lacks, since no good copy was left anywhere. */
  lost: v.number(),
  /** How many files it found damaged in earlier backups. */
  rotted: v.number(),
  /** Whether it lies on the data folder's own disk. */
  sameDisk: v.boolean(),
  withRelay: v.boolean(),
});

const FailureSchema = v.object({
  time: v.number(),
  cause: v.picklist(['unmounted', 'full', 'pruning', 'other']),
  /** As the command would print it, so in English. */
  message: v.string(),
});

const NoteSchema = v.object({
  good: v.optional(GoodSchema),
  /** Of the latest attempt only. */
  failure: v.optional(FailureSchema),
  /** The schedule's: a random id that its backups carry, and when it first ran. */
  id: v.optional(v.string()),
  since: v.optional(v.number()),
});

const FileSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(VERSION), note: NoteSchema }),
);

export type GoodBackup = v.InferOutput<typeof GoodSchema>;
export type BackupFailure = v.InferOutput<typeof FailureSchema>;
export type Note = v.InferOutput<typeof NoteSchema>;

/** A note that cannot be read counts as none, which makes a backup due and prunes nothing. */
export function readNote(dataDir: string, maker: BackupOrigin): Note {
  try {
    return v.parse(FileSchema, readFileSync(join(dataDir, NOTE_FILES[maker]), 'utf8')).note;
  } catch {
    return {};
  }
}

/** Notes are files and not rows, so that writing one never opens or migrates a database. */
export function writeNote(dataDir: string, maker: BackupOrigin, note: Note): void {
  const path = join(dataDir, NOTE_FILES[maker]);
  const draft = freshDraft(path);
  try {
    const text = `${JSON.stringify({ version: VERSION, note })}\n`;
    writeFileSync(draft, text, { flag: 'wx', mode: 0o600, flush: true });
    // The server has to read what a backup that root ran has left.
    const { uid, gid } = statSync(dataDir);
    if (process.getuid?.() === 0 && uid !== 0) lchownSync(draft, uid, gid);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
