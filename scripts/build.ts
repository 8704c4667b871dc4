// Runs `npm run build` when dist is out of date, and shows its output only if it fails.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { isDistCurrent } from './dist.ts';

if (!isDistCurrent()) {
  console.log('Building…');
  rmSync('dist', { recursive: true, force: true });
  // Under Vitest NODE_ENV is "test", which would leave Lit's development build in dist.
  const env = { ...process.env, NODE_ENV: 'production' };
  const build = spawnSync('npm run build 2>&1', { shell: true, maxBuffer: Infinity, env });
  if (build.status !== 0) {
    process.stderr.write(build.stdout);
    process.exitCode = 1;
  }
}
