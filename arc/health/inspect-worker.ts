// A process and not a thread, since only a process can be stopped in the middle of SQLite's check.
import { setPriority } from 'node:os';
import { json } from 'node:stream/consumers';
import Sqlite from '../../core/sqlite.ts';
import { messageOf } from '../../core/user-error.ts';
import { inspect } from './inspect.ts';
import type { Layout } from './layout.ts';

/** A low priority, so that the check does not slow the server's answers. */
const NICENESS = 10;

try {
  setPriority(NICENESS);
} catch {
  // It has a lower priority than that already.
}
try {
  const { path, layout } = (await json(process.stdin)) as { path: string; layout: Layout };
  console.log(JSON.stringify(inspect(new Sqlite(path, { readonly: true }), layout)));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
