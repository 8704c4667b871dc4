import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from '../../arc/health/inspect.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import { DatabaseReader } from '../data-folder/database-reader.ts';
import { type DatabaseName, LAYOUTS } from '../data-folder/databases.ts';

/** One transaction's view of a database, which holds up no writer. */
export function snapshot(
  source: DatabaseReader,
  name: DatabaseName,
  work: string,
  purpose = 'backup',
): void {
  const [from, to] = [join(source.folder, name), join(work, name)];
  rmSync(to, { force: true });
  source.read(name, (database) => {
    const synchronous = Number(database.pragma('synchronous', { simple: true }));
    try {
      // Whoever keeps the copy flushes it, and can do other work meanwhile.
      database.pragma('synchronous = OFF');
      database.prepare('VACUUM INTO ?').run(to);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'SQLITE_FULL') throw error;
      throw new UserError(
        `There is no room for ${to} (${messageOf(error)}). No ${purpose} was made.`,
      );
    } finally {
      database.pragma(`synchronous = ${synchronous}`);
    }
  });
  const layout = LAYOUTS[name];
  // A server that is restored from this rebuilds what is derived, which is also the slowest to check.
  const damage = new DatabaseReader(work)
    .read(name, (database) => inspect(database, layout, layout.derived))
    .find(({ derived }) => !derived);
  if (!damage) return;
  throw new UserError(
    `${from} is damaged (${damage.name}: ${damage.reason}). No ${purpose} was made.`,
  );
}
