// Makes node_modules fit for this Node.js. Plain JavaScript, since tsx may not be installed yet.
// With --no-sqlite it does not compile SQLite, which linting and building do not need.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

/** @type {(text: string) => { packages: Packages }} */
const parseLockFile = JSON.parse;

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? parseLockFile(readFileSync(lockFile, 'utf8')).packages : {};
}

/** npm writes its own list last, so an interrupted install does not match. */
function matchesLockFile() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(([path, wanted]) => {
    const found = installed[path];
    if (!found) return path === '' || wanted.optional === true;
    return found.version === wanted.version && existsSync(path);
  });
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} command */
function succeeds(command) {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

/** As in core/sqlite.ts: better-sqlite3 13 holds its binaries, and 12 downloads or compiles one. */
const isReadyMade = Number(process.versions.napi) >= 10;
const sqlite = isReadyMade ? 'better-sqlite3-13' : 'better-sqlite3';

/** A compiled addon stops loading when Node is upgraded or the folder moves to another machine. */
function sqliteLoads() {
  const probe = `new (require('${sqlite}'))(':memory:')`;
  return spawnSync(process.execPath, ['--eval', probe]).status === 0;
}

/** Looks for the programs that node-gyp will call. */
function requireCompiler() {
  const { PYTHON, MAKE, CXX } = process.env;
  const compiler = process.platform === 'linux' ? 'g++' : 'c++';
  const missing = [PYTHON || 'python3', MAKE || 'make', CXX || compiler].filter(
    (tool) => spawnSync(`${tool} --version`, { shell: true }).status !== 0,
  );
  if (missing.length === 0) return;
  fail(
    `SQLite has to be compiled for Node.js ${process.versions.node}, and this machine lacks ${missing.join(', ')}.\n` +
      'Use Node.js 22.14 or later, which needs no compiler, or install the tools:\n' +
      '  Debian or Ubuntu: sudo apt-get install python3 make g++\n' +
      '  macOS: xcode-select --install',
  );
}

function installPackages() {
  console.log('Installing dependencies…');
  // The build tools are dev dependencies, which NODE_ENV=production would leave out.
  const all = '--include=dev --include=optional';
  // Only better-sqlite3 12 needs its install script, and npm would hide that script's failure.
  if (!succeeds(`npm ci ${all} --ignore-scripts --no-audit --no-fund --loglevel=error`))
    process.exit(1);
}

function compileSqlite() {
  if (isReadyMade) {
    fail(
      'SQLite does not load. It comes ready-made for x86-64 and ARM64, and on Linux needs glibc 2.34 or musl.',
    );
  }
  console.log('Compiling SQLite, which takes a few minutes…');
  if (succeeds('npm rebuild better-sqlite3 --loglevel=error') && sqliteLoads()) return;
  requireCompiler();
  fail('SQLite could not be compiled. Node.js 22.14 or later does not have to compile it.');
}

if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  fail(`Kepler needs Node.js 22.12 or later, or 20.19; this is ${process.versions.node}.`);
}
const needsSqlite = !process.argv.includes('--no-sqlite');
// No binary is published for Node.js 20. For 22.12 and 22.13 there is one to download.
if (needsSqlite && major === 20 && !sqliteLoads()) requireCompiler();
if (!matchesLockFile() || !existsSync(`node_modules/${sqlite}`)) installPackages();
if (needsSqlite && !sqliteLoads()) compileSqlite();
