import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { UserError } from '../../core/user-error.ts';
import kepler from '../../package.json' with { type: 'json' };
import { BACKUP_MANIFEST, SECRETS, UNFINISHED } from '../data-folder/data-folder.ts';
import { CATALOGUE, REGISTRY } from '../data-folder/databases.ts';

const FORMAT = 'kepler-server-backup';
const VERSION = 2;

const NAMES = [CATALOGUE, REGISTRY, ...Object.values(JOURNAL_FILES), ...SECRETS];

const HeadSchema = v.object({ format: v.literal(FORMAT), version: v.number() });

const ManifestSchema = v.object({
  created: v.pipe(v.string(), v.isoTimestamp()),
  /** Cached files are not among them: the catalogue lists those, and their names are their hashes. */
  files: v.pipe(v.array(v.object({ name: v.picklist(NAMES), sha256: v.string() })), v.nonEmpty()),
  /** Hashes that the catalogue names, but whose bytes were already lost. Version 1 has none. */
  lost: v.optional(v.array(v.string()), []),
  // A restore needs none of the rest, and version 1 has none of it.
  /** The data folder's path, and this backup's number among those that were made of it. */
  source: v.optional(v.string()),
  serial: v.optional(v.number(), 0),
  /** The hash after which the next backup goes on checking shared files. */
  checkedUpTo: v.optional(v.string()),
  /** The schedule that made it and may delete it, for as long as its folder has this name. */
  schedule: v.optional(v.object({ owner: v.string(), name: v.string() })),
});

export type Manifest = v.InferOutput<typeof ManifestSchema>;

export function damagedBackup(reason: string, advice = ''): UserError {
  return new UserError(`The backup is damaged: ${reason}. Nothing was restored.${advice}`);
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const whole = { format: FORMAT, version: VERSION, kepler: kepler.version, ...manifest };
  const text = `${JSON.stringify(whole, null, 2)}\n`;
  writeFileSync(join(folder, BACKUP_MANIFEST), text, { flush: true });
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, BACKUP_MANIFEST);
  if (existsSync(join(folder, UNFINISHED))) throw damagedBackup('it was never finished');
  if (!existsSync(path)) {
    throw new UserError(`${folder} is not a folder that "kepler backup" made.`);
  }
  const text = readFileSync(path, 'utf8');
  const head = v.safeParse(v.pipe(v.string(), v.parseJson(), HeadSchema), text);
  if (head.success && head.output.version > VERSION) {
    throw new UserError(`${folder} was written by a newer Kepler. Upgrade to restore it.`);
  }
  const manifest = head.success && v.safeParse(ManifestSchema, JSON.parse(text));
  if (!manifest || !manifest.success) throw damagedBackup(`${BACKUP_MANIFEST} cannot be read`);
  return manifest.output;
}
