// SQLite for the server and the commands: the one place that loads better-sqlite3.
import type Binding from 'better-sqlite3';
import { messageOf, UserError } from './user-error.ts';

/** Version 12 aborts in garbage collection if compiled on Node.js 24.19 (nodejs/node#65446). */
const CURRENT = {
  name: 'better-sqlite3-13',
  advice:
    'It comes ready-made for x86-64 and ARM64, and on Linux needs glibc 2.34 or musl. ' +
    'If Node.js has changed since Kepler was installed, install Kepler again.',
};

/** Version 13 needs Node-API 10, and crashes the process on a Node.js before 22.14. */
const LEGACY = {
  name: 'better-sqlite3',
  advice:
    'Install Kepler again, either with Node.js 22.14 or later, or with Python, make and a C++ compiler ' +
    '(Debian and Ubuntu: "sudo apt-get install python3 make g++"; macOS: "xcode-select --install").',
};

/** Both are optional dependencies, so npm leaves out without a word one that it cannot install. */
async function load(): Promise<typeof Binding> {
  const { name, advice } = Number(process.versions.napi) >= 10 ? CURRENT : LEGACY;
  try {
    const binding: { default: typeof Binding } = await import(/* @vite-ignore */ name);
    // The native code is loaded only when the first database opens.
    new binding.default(':memory:').close();
    return binding.default;
  } catch (error) {
    const [reason] = messageOf(error).split('\n');
    throw new UserError(
      `SQLite does not load on Node.js ${process.version} (${reason}).\n${advice}`,
    );
  }
}

const Sqlite = await load();

declare namespace Sqlite {
  type Database = Binding.Database;
  type Statement<Values extends unknown[] | {} = unknown[], Row = unknown> = Binding.Statement<
    Values,
    Row
  >;
}

export default Sqlite;
