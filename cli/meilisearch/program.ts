import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import which from 'which';
import { findEmulator } from './emulator.ts';

/** The words that start Meilisearch, to which its own flags can be added. */
export type Program = readonly string[];

/** conda-forge builds Meilisearch for one platform only. */
export const condaBuild = { version: '1.5.1', platform: 'linux-64' } as const;

export function condaBuildRuns(): 'natively' | 'emulated' | 'never' {
  if (process.platform !== 'linux') return 'never';
  return process.arch === 'x64' ? 'natively' : 'emulated';
}

/** Where programs that Kepler installs are kept. */
export function cacheDir(env: NodeJS.ProcessEnv): string {
  const setting = env['KEPLER_CACHE'] ?? '';
  return resolve(setting === '' ? envPaths('kepler', { suffix: '' }).cache : setting);
}

/** Where the conda-forge build lives in the user's cache. The folder is whole or absent. */
export function installDir(env: NodeJS.ProcessEnv): string {
  return join(cacheDir(env), `meilisearch-${condaBuild.version}-${condaBuild.platform}`);
}

export function installedBinary(env: NodeJS.ProcessEnv): string | undefined {
  const binary = join(installDir(env), 'bin', 'meilisearch');
  return existsSync(binary) ? binary : undefined;
}

/** A Meilisearch that is ready to run: the one on PATH, else the one in the cache. */
export function findProgram(
  env: NodeJS.ProcessEnv,
  { emulate }: { emulate: boolean },
): Program | undefined {
  const onPath = which.sync('meilisearch', { path: env['PATH'] ?? '', nothrow: true });
  if (onPath) return [resolve(onPath)];

  const binary = installedBinary(env);
  if (!binary) return undefined;
  if (condaBuildRuns() === 'natively') return [binary];

  const emulator = emulate ? findEmulator(env) : undefined;
  // The default budget is two thirds of the machine's memory, and the emulator needs its share.
  return emulator && [...emulator, binary, '--max-indexing-memory', '128Mb'];
}
