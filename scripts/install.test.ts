import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '../e2e/support/operator.ts';

/** Runs a program in `folder`, with nothing on PATH and under a Node.js that gives another version. */
function asNode(node: string, napi: number, folder: string, ...args: string[]) {
  const versions = JSON.stringify({ node: { value: node }, napi: { value: String(napi) } });
  const pretend = `data:text/javascript,Object.defineProperties(process.versions, ${versions})`;
  const options = { cwd: folder, env: { PATH: folder }, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, ['--import', pretend, ...args], options);
}

test.each([
  ['20.19.0', 9, /lacks python3, make, [gc]\+\+\.\nUse Node.js 22.14 or later/],
  ['20.18.3', 9, /needs Node.js 22.12 or later, or 20.19; this is 20.18.3/],
  ['22.11.0', 9, /needs Node.js 22.12 or later/],
])(
  'on Node.js %s, what a bare machine lacks is said before anything is installed',
  (node, napi, message) => {
    const ended = asNode(node, napi, testFolder(), resolve('scripts/install.js'));
    expect(ended).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
  },
);

test('only core/sqlite.ts loads SQLite, so that each Node.js gets the version that works on it', () => {
  const naming = readdirSync('dist/server')
    .map((name) => readFileSync(join('dist/server', name), 'utf8'))
    .filter((code) => /(from |import\(|require\()["']better-sqlite3/.test(code));
  expect(naming).toHaveLength(0);
});
