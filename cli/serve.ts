import { join } from 'node:path';
import { pino } from 'pino';
import { systemClock } from '../core/time.ts';
import { startServer } from './server.ts';
import type { ArcSettings, Settings } from './settings.ts';

/** Runs a server until it is told to stop. `bundleDir` is where the built command lies. */
export async function serve(
  settings: Settings,
  arcSettings: ArcSettings | undefined,
  bundleDir: string,
): Promise<void> {
  const server = await startServer(settings, arcSettings, {
    distDir: join(bundleDir, '..'),
    clock: systemClock,
    env: process.env,
    log: pino({ level: 'warn', base: undefined }, process.stderr),
    say: console.log,
  });
  let closing: Promise<never> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    // Under npm, Ctrl-C arrives twice.
    process.on(signal, () => {
      closing ??= server.close().then(() => process.exit(0));
    });
  }
  const { publicUrl, arc } = server;
  console.log(
    arc
      ? `Kepler is ready.\n  Portal: ${publicUrl}/\n  App:    ${publicUrl}/app/\n  Admin:  ${arc.adminSecret.link(publicUrl)}`
      : `The relay is ready.\n  Registry: ${publicUrl}/relay/archivelets`,
  );
}
