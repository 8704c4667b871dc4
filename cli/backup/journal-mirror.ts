import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { messageOf } from '../../core/user-error.ts';
import type { Role } from '../data-folder/folder-locks.ts';
import { MARKER } from './destination.ts';
import type { CopyJob } from './journal-worker.ts';

const CHECK_MS = 1000;
/** It rests this many times what a copy took, so a busy journal costs readers little. */
const REST = 10;
const LONGEST_REST_MS = 60_000;
/** A hung disk must not hold up a shutdown. */
const CLOSING_MS = 3000;

export interface MirrorDeps {
  dataDir: string;
  distDir: string;
  roles: Role[];
  log: FastifyBaseLogger;
}

/** Copies the journals to the backups' folder whenever they have changed. */
export class JournalMirror {
  readonly #folder: string;
  readonly #deps: MirrorDeps;
  readonly #closing = new AbortController();
  readonly #abandoned = new AbortController();
  #running: Promise<void> | undefined;
  /** The journals' sizes and times when they were last copied. */
  #copied = '';
  #failure = '';

  constructor(folder: string, deps: MirrorDeps) {
    this.#folder = folder;
    this.#deps = deps;
  }

  start(): void {
    this.#running = this.#run();
  }

  /** Copies the last entries first. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.race([this.#running, setTimeout(CLOSING_MS, undefined, { ref: false })]);
    this.#abandoned.abort();
  }

  async #run(): Promise<void> {
    const { signal } = this.#closing;
    for (let rest = CHECK_MS; !signal.aborted;) {
      await setTimeout(rest, undefined, { signal }).catch(() => undefined);
      const began = performance.now();
      await this.#copyIfChanged();
      rest = Math.min(LONGEST_REST_MS, Math.max(CHECK_MS, REST * (performance.now() - began)));
    }
    await this.#copyIfChanged();
  }

  async #copyIfChanged(): Promise<void> {
    const { dataDir, roles, log } = this.#deps;
    const journals = Object.fromEntries(
      roles.map((role) => [role, join(dataDir, JOURNAL_FILES[role])]),
    );
    try {
      const stats = Object.values(journals).map((path) => statSync(path));
      const state = stats.map(({ size, mtimeMs }) => `${size} ${mtimeMs}`).join();
      if (state === this.#copied || this.#abandoned.signal.aborted) return;
      const aside = await this.#inWorker({
        dataDir,
        folder: this.#folder,
        marker: MARKER,
        journals,
      });
      [this.#copied, this.#failure] = [state, ''];
      if (aside)
        log.warn(
          { aside },
          'The journal’s copy had entries that this server lacks. To replay them, restore again with --journal',
        );
    } catch (error) {
      const reason = messageOf(error);
      // A folder that has never taken a copy may await its first backup, which reports for it.
      if (this.#copied && reason !== this.#failure)
        log.error({ reason }, 'The journal could not be copied');
      this.#failure = reason;
    }
  }

  #inWorker(job: CopyJob): Promise<string> {
    const args = [join(this.#deps.distDir, 'server/journal-worker.js'), JSON.stringify(job)];
    const options = { env: {}, signal: this.#abandoned.signal, killSignal: 'SIGKILL' } as const;
    return new Promise((resolve, reject) => {
      execFile(process.execPath, args, options, (error, out, said) => {
        if (error) reject(new Error(said.trim() || error.message));
        else resolve(out.trim());
      });
    });
  }
}
