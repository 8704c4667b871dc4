import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { installTimeoutMs } from '../cli/meilisearch/installer.ts';
import { SERVERS, type ServerTool, unpackedPath } from '../e2e/support/tools.ts';

async function output(cwd: string, command: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(command, args, { cwd, timeout: installTimeoutMs })).stdout;
}

/** Fetches a package, and those that it needs and the machine lacks. */
async function download(folder: string, name: string, aptOptions: string[] = []): Promise<void> {
  const apt = (...args: string[]): Promise<string> =>
    output(folder, 'apt-get', ...aptOptions, ...args);
  const plan = await apt('install', '--simulate', '--no-install-recommends', name);
  await apt('download', ...(plan.match(/(?<=^Inst )\S+/gm) ?? []));
}

/**
 * Unpacks a Debian server into the user's cache. Installing it would need root, and would leave
 * a system service listening.
 */
export async function unpackServer(tool: ServerTool): Promise<void> {
  const name = SERVERS[tool];
  if (!(await which('apt-get', { nothrow: true }))) throw new Error(`Put ${name} on PATH`);
  console.log(`Unpacking Debian's ${name}…`);
  const home = dirname(unpackedPath(tool));
  await mkdir(dirname(home), { recursive: true });
  const work = await mkdtemp(`${home}-`);
  try {
    await download(work, name).catch(async () => {
      // The machine's package lists are missing or old, and only root could renew those.
      const own = ['-o', `Dir::State::Lists=${work}/lists`, '-o', `Dir::Cache=${work}/lists`];
      await mkdir(join(work, 'lists/partial'), { recursive: true });
      await output(work, 'apt-get', ...own, 'update');
      await download(work, name, own);
    });
    for (const file of await readdir(work)) {
      if (file.endsWith('.deb')) await output(work, 'dpkg-deb', '--extract', file, 'root');
    }
    const launcher = [
      '#!/bin/sh',
      'here=$(dirname "$0")',
      'for libraries in "$here"/usr/lib/*-linux-gnu*; do export LD_LIBRARY_PATH="$libraries"; done',
      `exec "$here/usr/bin/${name}" "$@"\n`,
    ];
    await writeFile(join(work, 'root', name), launcher.join('\n'), { mode: 0o755 });
    await rename(join(work, 'root'), home);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}
