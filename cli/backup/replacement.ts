import { chmodSync, copyFileSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { flush } from '../../arc/cache/blobs.ts';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { UserError } from '../../core/user-error.ts';
import { RESTORE_PLAN, RESTORING } from '../data-folder/data-folder.ts';
import { filesOfDatabase } from '../data-folder/database-reader.ts';
import { DATABASE_OF } from '../data-folder/databases.ts';
import { makeFolder, move, moveEntries, writeWhole } from '../system/durable-files.ts';
import { ROLES } from '../data-folder/folder-locks.ts';
import { expectParts } from '../data-folder/parts/expectation.ts';

const VERSION = 1;

const PlanSchema = v.object({
  version: v.literal(VERSION),
  /** Tells a rerun of the same restore from another one. */
  request: v.string(),
  roles: v.array(v.picklist(ROLES)),
  /** The secrets that the folder lacks, and those of its own that the journal has retired. */
  newSecrets: v.array(v.string()),
  retiredSecrets: v.array(v.string()),
  /** Within the data folder: where what is replaced goes. */
  aside: v.string(),
  report: v.string(),
});

/** All that is left to do once the restored databases are ready in RESTORING. */
export type Plan = Omit<v.InferOutput<typeof PlanSchema>, 'version'>;

export function writePlan(dataDir: string, plan: Plan): void {
  writeWhole(join(dataDir, RESTORING, RESTORE_PLAN), JSON.stringify({ version: VERSION, ...plan }));
}

export function readPlan(dataDir: string): Plan | undefined {
  const path = join(dataDir, RESTORING, RESTORE_PLAN);
  if (!existsSync(path)) return undefined;
  const plan = v.safeParse(
    v.pipe(v.string(), v.parseJson(), PlanSchema),
    readFileSync(path, 'utf8'),
  );
  if (plan.success) return plan.output;
  throw new UserError(`${path} cannot be read. Finish with the release that began that restore.`);
}

/** Unlike a rename, this works between disks. */
function copyWhole(from: string, to: string): void {
  const draft = `${to}.restoring`;
  makeFolder(dirname(to));
  copyFileSync(from, draft);
  chmodSync(draft, 0o600);
  flush(draft);
  move(draft, to);
}

/** The journal's folder stays in place, since it may be a disk of its own. */
function installJournal(from: string, to: string, aside: string): void {
  if (!existsSync(to)) return copyWhole(from, to);
  const [present, coming] = [readFileSync(to), readFileSync(from)];
  if (coming.equals(present)) return;
  if (!coming.subarray(0, present.length).equals(present)) copyWhole(to, aside);
  copyWhole(from, realpathSync(to));
}

/**
 * Puts the restored data in place. Each step can be repeated, and is known to be done once its file
 * has left RESTORING, so a run that is killed anywhere is finished by the next.
 */
export function carryOut(dataDir: string, plan: Plan): void {
  const [work, aside] = [join(dataDir, RESTORING), join(dataDir, plan.aside)];
  for (const role of plan.roles) {
    const [database, journal] = [DATABASE_OF[role], JOURNAL_FILES[role]];
    if (existsSync(join(work, database))) {
      installJournal(join(work, journal), join(dataDir, journal), join(aside, journal));
      moveEntries(filesOfDatabase(database), dataDir, aside);
      move(join(work, database), join(dataDir, database));
    }
    expectParts(dataDir, role);
  }
  moveEntries(plan.retiredSecrets, dataDir, aside);
  moveEntries(plan.newSecrets, work, dataDir);
  console.log(plan.report);
  if (existsSync(aside)) {
    console.log(`\nWhat was replaced is in ${aside}. Backups skip it; delete it when all is well.`);
  }
}
