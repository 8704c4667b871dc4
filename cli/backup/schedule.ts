import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import { ageOf, type BackupPlan, type BackupStatus } from '../../arc/backups/status.ts';
import { tryLock } from '../../arc/background/locks.ts';
import type { Seconds } from '../../core/time.ts';
import type { Timekeeper } from '../../core/timekeeper.ts';
import { messageOf } from '../../core/user-error.ts';
import type { ScheduledJob, ScheduledOutcome } from './scheduled-run.ts';

const CHECK_MS = 10_000;
/** After a failure it waits this long, or ten times what the attempt took if that is more. */
const RETRY: Seconds = 300;

export interface ScheduleDeps {
  dataDir: string;
  distDir: string;
  backups: BackupStatus;
  timekeeper: Pick<Timekeeper, 'now' | 'trusted'>;
  log: FastifyBaseLogger;
}

/** Starts a backup when one is due. The server's own process never touches the backups' disk. */
export class BackupSchedule {
  readonly #plan: BackupPlan;
  readonly #deps: ScheduleDeps;
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  #failed: { time: Seconds; wait: Seconds } | undefined;

  constructor(plan: BackupPlan, deps: ScheduleDeps) {
    this.#plan = plan;
    this.#deps = deps;
  }

  start(): void {
    this.#timer = setInterval(() => void this.check(), CHECK_MS);
    void this.check();
  }

  /** Resolves when the backup that is due, or is under way, has ended. */
  check(): Promise<void> {
    return (this.#running ??= this.#runIfDue()
      .catch((error: unknown) => this.#deps.log.error(error, 'The backup schedule failed'))
      .finally(() => (this.#running = undefined)));
  }

  /** A backup that is cut short is made anew after the next start. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#closing.abort();
    await this.#running;
  }

  #isDue(now: Seconds): boolean {
    if (this.#failed && ageOf(this.#failed.time, now) < this.#failed.wait) return false;
    const { good } = this.#deps.backups.note('schedule');
    const { folder, every } = this.#plan;
    return !good || dirname(good.path) !== folder || ageOf(good.time, now) >= every;
  }

  /** A relay and an Arc that share a data folder take turns, and each backup has both. */
  #lock(): (() => void) | undefined {
    try {
      return tryLock(this.#deps.dataDir, 'backup-schedule');
    } catch {
      // A data disk that has turned read-only needs its backup all the more.
      return () => undefined;
    }
  }

  async #runIfDue(): Promise<void> {
    const { dataDir, backups, timekeeper } = this.#deps;
    const time = timekeeper.now();
    const release = !this.#closing.signal.aborted && this.#isDue(time) && this.#lock();
    if (!release) return;
    try {
      const { good, since, id = randomBytes(16).toString('hex') } = backups.note('schedule');
      if (since === undefined || since > time) backups.update('schedule', { id, since: time });
      const trusted = timekeeper.trusted();
      const job = { ...this.#plan, dataDir, id, last: good?.path, time, trusted };
      const outcome = await this.#inWorker(job);
      if (outcome.good || !this.#closing.signal.aborted) this.#note(outcome, time);
    } finally {
      release();
    }
  }

  #note({ good, failure, warnings, pruned }: ScheduledOutcome, time: Seconds): void {
    const { backups, timekeeper, log } = this.#deps;
    backups.update('schedule', good ? { good, failure } : { failure });
    const wait = Math.min(this.#plan.every, Math.max(RETRY, 10 * (timekeeper.now() - time)));
    this.#failed = good ? undefined : { time, wait };
    for (const warning of warnings) log.warn(warning);
    if (good) log.info({ path: good.path, addedBytes: good.addedBytes, pruned }, 'Made a backup');
    if (failure) {
      const what = good ? 'Old backups could not be deleted' : 'The backup failed';
      log.error({ reason: failure.message }, what);
    }
  }

  #inWorker(job: ScheduledJob): Promise<ScheduledOutcome> {
    const args = [join(this.#deps.distDir, 'server/backup-worker.js'), JSON.stringify(job)];
    const { signal } = this.#closing;
    return new Promise<string>((resolve, reject) => {
      const options = { env: {}, maxBuffer: Infinity };
      const child = execFile(process.execPath, args, options, (error, out, said) => {
        signal.removeEventListener('abort', stop);
        if (error) reject(new Error(error.signal ?? (said.trim() || error.message)));
        else resolve(out);
      });
      // It is not waited for: on a hung disk even a killed process stays.
      const stop = (): void => {
        child.kill('SIGKILL');
        reject(new Error('the server is stopping'));
      };
      signal.addEventListener('abort', stop);
    })
      .then((out) => JSON.parse(out) as ScheduledOutcome)
      .catch((error: unknown) => {
        const message = `The backup's process ended early (${messageOf(error)}).`;
        return { failure: { time: job.time, cause: 'other', message }, warnings: [], pruned: [] };
      });
  }
}
