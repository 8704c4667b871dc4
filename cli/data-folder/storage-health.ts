import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Database } from '../../arc/catalogue/database.ts';
import { CATALOGUE_LAYOUT } from '../../arc/health/catalogue-layout.ts';
import type { Health } from '../../arc/health/health.ts';
import { describe } from '../../arc/health/inspect.ts';
import { recreate } from '../../arc/health/repair.ts';
import { suggestsDamage } from '../../arc/health/signs.ts';
import { DatabaseWatch, type WatchDeps } from '../../arc/health/watch.ts';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { UserError } from '../../core/user-error.ts';
import { sizeOf } from './database-reader.ts';
import { DATABASE_OF, LAYOUTS } from './databases.ts';
import { lockRole, type Role } from './folder-locks.ts';

/** Arc adds its catalogue and its cache itself. */
export function watchRoles(health: Health, dataDir: string, roles: Role[]): void {
  if (roles.includes('relay')) health.watch(LAYOUTS[DATABASE_OF.relay]);
  for (const role of roles) {
    const problem = {
      cause: `${role === 'arc' ? 'Arc' : 'The relay'}'s journal has gone.`,
      advice: `Put ${JOURNAL_FILES[role]} back: nothing can change without it.`,
    };
    health.require(() => !existsSync(join(dataDir, JOURNAL_FILES[role])) && problem);
  }
}

function withCatalogue(dataDir: string, work: (database: Database) => void): void {
  const database = new Database(join(dataDir, CATALOGUE_LAYOUT.file), { upgrade: false });
  try {
    work(database);
  } finally {
    database.close();
  }
}

/** Resolves to whether it has mended anything. Throws if there is damage that it cannot mend. */
async function checkAtRest(role: Role, deps: WatchDeps): Promise<boolean> {
  const { dataDir } = deps;
  const layout = LAYOUTS[DATABASE_OF[role]];
  if (!sizeOf(join(dataDir, layout.file))) return false;
  const release = lockRole(dataDir, role);
  const watch = new DatabaseWatch(layout, deps, {
    repair: (damage) => withCatalogue(dataDir, (database) => recreate(database, damage)),
  });
  const found = await watch.check(new AbortController().signal).finally(release);
  if (watch.damage.length === 0) return found;
  const advice = watch.isMendable
    ? 'It can be rebuilt, but that failed. Check the disk and the room on it, and start again.'
    : `Nothing was deleted. Restore a backup: kepler restore BACKUP --data ${dataDir} --replace`;
  const causes = watch.damage.map((each) => `${describe(layout, each)} (${each.reason}).`);
  throw new UserError([...causes, advice].join('\n'));
}

/** Where damage stops a start, rebuilds what is derived and starts again, or says what to do. */
export async function startDespiteDamage<T>(
  given: WatchDeps,
  roles: Role[],
  start: () => Promise<T>,
): Promise<T> {
  try {
    return await start();
  } catch (error) {
    // A garbled row can make the program itself fail, in any way.
    if (error instanceof UserError && !suggestsDamage(error)) throw error;
    const deps = { ...given, dataDir: resolve(given.dataDir) };
    let mended = false;
    for (const role of roles)
      if (await checkAtRest(role, deps).catch(keepCause(error))) mended = true;
    if (!mended) throw error;
    return start();
  }
}

/** A check that could not run says less than the error that called for it. */
function keepCause(cause: unknown): (error: unknown) => never {
  return (error) => {
    throw error instanceof UserError ? error : cause;
  };
}
