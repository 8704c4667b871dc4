import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { installTimeoutMs, runInstaller } from './installer.ts';
import { condaBuild, installDir, installedBinary } from './program.ts';

const stagingPrefix = 'installing-';

/**
 * Installs conda-forge's build beside its place and then renames it, so an interrupted install is
 * never taken for a whole one. The binary finds its libraries by a relative path and can be moved.
 */
export async function installCondaBuild(micromamba: string, env: NodeJS.ProcessEnv): Promise<void> {
  const target = installDir(env);
  const cache = dirname(target);
  await mkdir(cache, { recursive: true });
  await removeAbandonedInstalls(cache);

  const staging = await mkdtemp(join(cache, stagingPrefix));
  const prefix = join(staging, 'prefix');
  try {
    const args = [
      ['create', '--yes', '--quiet', '--always-copy'],
      ['--root-prefix', join(staging, 'downloads'), '--prefix', prefix],
      ['--override-channels', '--channel', 'conda-forge', '--platform', condaBuild.platform],
      `meilisearch=${condaBuild.version}`,
    ].flat();
    await runInstaller(micromamba, args, env);
    // Cache cleaners delete files and leave their folders, which would block the rename.
    if (!installedBinary(env)) await rm(target, { recursive: true, force: true });
    await rename(prefix, target);
  } catch (error) {
    const anotherProcessInstalledIt = installedBinary(env) !== undefined;
    if (!anotherProcessInstalledIt) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function removeAbandonedInstalls(cache: string): Promise<void> {
  const stagings = (await readdir(cache)).filter((name) => name.startsWith(stagingPrefix));
  await Promise.allSettled(
    stagings.map(async (name) => {
      const folder = join(cache, name);
      const { mtimeMs } = await stat(folder);
      if (Date.now() - mtimeMs > installTimeoutMs) await rm(folder, { recursive: true });
    }),
  );
}
