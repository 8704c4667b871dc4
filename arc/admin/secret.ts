import { createHmac, hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, DAY } from '../../core/time.ts';
import type { Database } from '../catalogue/database.ts';

export const SESSION_LASTS = 7 * DAY;

function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** The administrator's secret, and the sessions that were opened with it. */
export class AdminSecret {
  readonly #path: string;
  readonly #database: Database;
  readonly #clock: Clock;

  constructor(dataDir: string, database: Database, clock: Clock) {
    this.#path = join(dataDir, 'admin-secret');
    this.#database = database;
    this.#clock = clock;
    // Makes it at the first start.
    this.read();
  }

  /** Read each time, so that changing or deleting the file shuts everyone out at once. */
  read(): string {
    const stored = existsSync(this.#path) && readFileSync(this.#path, 'utf8').trim();
    if (stored) return stored;
    const made = randomSecret();
    // An emptied file would keep its permissions.
    rmSync(this.#path, { force: true });
    writeFileSync(this.#path, `${made}\n`, { mode: 0o600, flush: true });
    return made;
  }

  /** After the `#`, the secret reaches no server's log and no Referer. */
  link(publicUrl: string): string {
    return `${publicUrl}/admin#secret=${encodeURIComponent(this.read())}`;
  }

  matches(offered: string): boolean {
    const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
    return timingSafeEqual(digest(offered), digest(this.read()));
  }

  /** Returns the session's token. */
  openSession(): string {
    const [token, now] = [randomSecret(), this.#clock()];
    this.#database.run('DELETE FROM sessions WHERE expires <= ?', now);
    this.#database.run(
      'INSERT INTO sessions VALUES (?, ?)',
      this.#mark(token),
      now + SESSION_LASTS,
    );
    return token;
  }

  hasSession(token: string): boolean {
    const sql = 'SELECT 1 FROM sessions WHERE mark = ? AND expires > ?';
    return this.#database.number(sql, this.#mark(token), this.#clock()) === 1;
  }

  closeSession(token: string): void {
    this.#database.run('DELETE FROM sessions WHERE mark = ?', this.#mark(token));
  }

  #mark(token: string): string {
    return createHmac('sha256', this.read()).update(token).digest('base64url');
  }
}
