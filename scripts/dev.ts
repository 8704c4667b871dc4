// Live reload. The app needs its service worker and the server's origin, so Vite's own dev server
// is of no use: the real builds are kept up to date and the real server serves them.
import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import { devMarker, serverBundle } from './dist.ts';

/** Keeps one of the builds up to date. Resolves when it has first succeeded. */
async function watch(mode: string): Promise<void> {
  // `node --watch` loses track of a file that is deleted, and open pages still need the old chunks.
  const watcher = await build({ mode, build: { watch: {}, emptyOutDir: false } });
  if (!('on' in watcher)) throw new Error(`Vite is not watching the ${mode} build`);
  await new Promise<void>((resolve) => {
    watcher.on('event', (event) => {
      if (event.code === 'BUNDLE_END') resolve();
    });
  });
}

process.env['KEPLER_DEV'] = '1';
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
writeFileSync(devMarker, '');

await watch('production');
await watch('portal');
await watch('server');

const server = spawn(
  process.execPath,
  ['--watch', '--watch-preserve-output', serverBundle, 'serve', ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => server.kill(signal));
server.on('exit', (code) => process.exit(code ?? 1));
