import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const serverBundle = 'dist/server/kepler.js';

/** Left by `npm run dev`, whose output is recent but must not be served to the public. */
export const devMarker = 'dist/.dev';

const sources = [
  ['app', 'arc', 'cli', 'core', 'public', 'relay'],
  ['package.json', 'package-lock.json', 'tsconfig.json', 'vite.config.ts'],
].flat();

export function isDistCurrent(): boolean {
  if (!existsSync(serverBundle) || existsSync(devMarker)) return false;
  const edited = Math.max(...sources.map((path) => lastChange(path)));
  return readdirSync('dist').every((output) => lastChange(join('dist', output)) > edited);
}

/** A folder's own time counts too: it is the only trace of a deleted file. */
function lastChange(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || path.endsWith('.test.ts')) return 0;
  const children = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...children.map((name) => lastChange(join(path, name))));
}
