import { resolve } from 'node:path';
import { pino } from 'pino';
import { type RunningServer, startServer } from '../../cli/server/server.ts';
import { type ArcSettings, DEFAULT_LIMITS, type Settings } from '../../cli/settings/settings.ts';
import { systemClock } from '../../core/time.ts';
import { Portal } from './portal.ts';
import { freePort } from './ports.ts';
import { removeFolder, scratchFolder } from './server.ts';
import { ScriptedTab } from './scripted-tab.ts';

const ROOT = resolve(import.meta.dirname, '../..');

/** Relay and Arc from source, on real sockets and SQLite, for the length of one test. */
export class Community extends Portal {
  readonly data = scratchFolder();
  readonly logged: { msg: string }[] = [];
  settings: Partial<ArcSettings & Settings> = {};
  env: NodeJS.ProcessEnv = {};
  /** How far the server's clock is from the true time, in seconds. */
  skew = 0;
  /** As `skew`, but for the wall clock alone, as when someone sets it. */
  jump = 0;
  #running: RunningServer | undefined;

  /** Not started yet. Whoever makes one disposes of it. */
  static async create(settings: Community['settings'] = {}, env: NodeJS.ProcessEnv = {}) {
    return Object.assign(new Community(`http://127.0.0.1:${await freePort()}`), { settings, env });
  }

  /** In Vitest, which Playwright cannot load. */
  static async start(settings: Community['settings'] = {}, env: NodeJS.ProcessEnv = {}) {
    const { onTestFinished } = await import('vitest');
    const community = await Community.create(settings, env);
    onTestFinished(() => community.dispose());
    await community.start();
    return community;
  }

  async start(parts: 'all' | 'relay' = 'all') {
    const arc = {
      search: 'embedded',
      cacheQuota: 1e9,
      cacheBudget: 1e10,
      popularReads: 3,
    } as const;
    this.#running = await startServer(
      {
        host: '127.0.0.1',
        port: Number(new URL(this.url).port),
        data: this.data,
        ...DEFAULT_LIMITS,
        ...this.settings,
      },
      parts === 'all' ? { ...arc, ...this.settings } : undefined,
      {
        distDir: resolve(ROOT, 'dist'),
        time: {
          wall: () => systemClock() + this.skew + this.jump,
          elapsed: () => performance.now() / 1000 + this.skew,
        },
        env: this.env,
        log: pino({ level: 'warn' }, { write: (line) => this.logged.push(JSON.parse(line)) }),
        say: () => undefined,
      },
    );
  }

  /** What the administrator's pages work with. */
  get arc() {
    return this.#running!.arc!;
  }

  async stop() {
    await this.#running?.close();
    this.#running = undefined;
  }

  async dispose() {
    await this.stop();
    removeFolder(this.data);
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  async archivelet(name?: string) {
    return (await ScriptedTab.create(this.url, name)).connect();
  }
}
