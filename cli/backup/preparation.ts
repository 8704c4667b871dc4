import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { distrustDays, distrustSubscriptions } from '../../arc/assembly/restoration.ts';
import { JOURNAL_FOLDER } from '../../core/storage/journal.ts';
import { systemClock } from '../../core/time.ts';
import { SECRETS } from '../data-folder/data-folder.ts';
import { DatabaseReader, sizeOf } from '../data-folder/database-reader.ts';
import { erasedFiles } from '../data-folder/databases.ts';
import { replacedName } from '../system/durable-files.ts';
import type { Role } from '../data-folder/folder-locks.ts';
import { mergeCache } from './merge-cache.ts';
import { seal } from './new-folder.ts';
import type { Plan } from './replacement.ts';
import { describeRestore, doubtOf } from './report.ts';
import { type Folders, mayLackDays, settle } from './settle.ts';
import { take } from './verify.ts';

export interface Restore extends Folders {
  request: string;
  roles: Role[];
  /** The journals that --journal names. */
  named: Partial<Record<Role, string>>;
  /** Of the cached files that the backup has. */
  hashes: Set<string>;
}

/** Does all that can fail or take long, while the folder's own data is still whole. */
export async function prepare(job: Restore): Promise<Plan> {
  const { backup, dataDir, work, manifest, request, roles } = job;
  const ownSecrets = SECRETS.filter((name) => sizeOf(join(dataDir, name)));
  for (const { name, sha256 } of manifest.files) {
    if (!name.startsWith(JOURNAL_FOLDER)) await take(backup, name, sha256, join(work, name));
  }
  // They are newer than the backup's. The replay removes one that has since been retired.
  for (const name of ownSecrets) await copyFile(join(dataDir, name), join(work, name));
  // A backup may be read-only, and a copy keeps its mode.
  seal(work);
  const settled = roles.map((role) => settle(job, role, job.named[role]));
  const arc = settled.find(({ role }) => role === 'arc');
  const isInDoubt = arc && doubtOf(arc, manifest.created);
  if (arc && (isInDoubt || mayLackDays(job, arc))) distrustDays(work, systemClock);
  const ended = isInDoubt ? distrustSubscriptions(work) : 0;
  const onMail = `Authors whose mail ends, since they may have unsubscribed meanwhile: ${ended}. They can ask again in the app.`;
  seal(work);
  const erased = roles.includes('arc') ? erasedFiles(new DatabaseReader(work)) : undefined;
  const hashes = [...job.hashes].filter((hash) => !erased?.has(hash));
  const copied = roles.includes('arc') ? await mergeCache(backup, dataDir, hashes) : 0;
  const valid = SECRETS.filter((name) => existsSync(join(work, name)));
  return {
    request,
    roles,
    newSecrets: valid.filter((name) => !ownSecrets.includes(name)),
    retiredSecrets: ownSecrets.filter((name) => !valid.includes(name)),
    aside: replacedName(dataDir, systemClock()),
    report: [
      describeRestore({ dataDir, manifest, settled, files: hashes.length, copied }),
      ...(ended > 0 ? [onMail] : []),
    ].join('\n'),
  };
}
