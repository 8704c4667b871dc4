import { join } from 'node:path';
import { createLog } from './log.ts';
import { startServer } from './server.ts';
import type { ArcSettings, ServeSettings } from '../settings/settings.ts';
import { systemTime } from './time-sources.ts';

/** Runs a server until it is told to stop. `bundleDir` is where the built command lies. */
export async function serve(
  settings: ServeSettings,
  arcSettings: ArcSettings | undefined,
  bundleDir: string,
): Promise<void> {
  const log = createLog(settings.logLevel, process.stderr);
  let started = false;
  const server = await startServer(settings, arcSettings, {
    distDir: join(bundleDir, '..'),
    time: systemTime(),
    env: process.env,
    log,
    // After the start, nobody is reading the terminal.
    say: (line) => (started ? log.warn(line) : console.log(line)),
  });
  started = true;
  let closing: Promise<never> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    // Under npm, Ctrl-C arrives twice.
    process.on(signal, () => {
      closing ??= server.shutDown().then(() => process.exit(0));
    });
  }
  const { publicUrl, arc } = server;
  console.log(
    arc
      ? `Kepler is ready.\n  Portal: ${publicUrl}/\n  App:    ${publicUrl}/app/\n  Admin:  ${arc.adminSecret.link(publicUrl)}`
      : `The relay is ready.\n  Registry: ${publicUrl}/relay/archivelets`,
  );
}
