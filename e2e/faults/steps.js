// Loaded before a command, it reports each step of the work on descriptor 3: a change on the disk, a
// transaction or a message. Beyond the number in the file that STEP_LIMIT names it waits, so that a
// kill lands in its step however busy the machine is.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';

const CHANGES = ['writeFile', 'copyFile', 'link', 'rename', 'mkdir', 'rm', 'rmdir', 'unlink'];

const limitPath = process.env.STEP_LIMIT;
const { readFileSync, writeSync } = fs;
const never = new Int32Array(new SharedArrayBuffer(4));
let steps = 0;

function step() {
  while (steps >= Number(readFileSync(limitPath, 'utf8'))) Atomics.wait(never, 0, 0, 10);
  steps++;
  writeSync(3, '.');
}

function watch(owner, names, counts = () => true) {
  for (const name of names) {
    const real = owner[name];
    owner[name] = function (...given) {
      if (counts(this)) step();
      return real.apply(this, given);
    };
  }
}

// The command's own threads and children load this file too, and are not to be counted.
delete process.env.STEP_LIMIT;
if (limitPath) {
  // The one that core/sqlite.ts chooses.
  const binding = Number(process.versions.napi) >= 10 ? 'better-sqlite3-13' : 'better-sqlite3';
  const { default: Sqlite } = await import(binding);
  const database = new Sqlite(':memory:');
  watch(
    Object.getPrototypeOf(database.prepare('BEGIN')),
    ['run'],
    (statement) => !statement.database.inTransaction || statement.source === 'COMMIT',
  );
  database.close();
  watch(Sqlite.prototype, ['exec']);
  watch(fs, ['write', 'writeSync', 'fsyncSync', ...CHANGES.map((name) => `${name}Sync`)]);
  watch(fs.promises, CHANGES);
  watch(Socket.prototype, ['_write', '_writev'], (socket) => socket.remotePort !== undefined);
  syncBuiltinESMExports();
}
