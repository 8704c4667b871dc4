import { createHmac, hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, DAY } from '../../core/time.ts';
import type { Database } from '../catalogue/database.ts';
import type { CatalogueJournal } from '../catalogue/journal.ts';

export const SESSION_LASTS = 7 * DAY;

export function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}

const FILE = 'admin-secret';
const FINGERPRINT = 'admin-secret';

function storedIn(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
}

/** Removes the secret if it has this hash, since a restore must not bring back one that leaked. */
export function discardSecret(dataDir: string, retired: string): void {
  const path = join(dataDir, FILE);
  if (hash('sha256', storedIn(path)) === retired) rmSync(path, { force: true });
}

export function closeAllSessions(database: Database): void {
  database.run('DELETE FROM sessions');
}

/** After the `#`, the secret reaches no server's log and no Referer. */
export function entryLink(publicUrl: string, secret: string): string {
  return `${publicUrl}/admin#secret=${encodeURIComponent(secret)}`;
}

/** The operator's secret, and everybody's sessions, which all end with it. */
export class AdminSecret {
  readonly #path: string;
  readonly #database: Database;
  readonly #journal: CatalogueJournal;
  readonly #clock: Clock;

  constructor(
    {
      dataDir,
      database,
      journal,
    }: { dataDir: string; database: Database; journal: CatalogueJournal },
    clock: Clock,
  ) {
    this.#path = join(dataDir, FILE);
    this.#journal = journal;
    this.#database = database;
    this.#clock = clock;
    // Makes it at the first start.
    this.read();
  }

  /** Read each time, so that changing or deleting the file shuts everyone out at once. */
  read(): string {
    const secret = storedIn(this.#path) || this.#make();
    const [before, now] = [this.#database.fact(FINGERPRINT), hash('sha256', secret)];
    if (before === now) return secret;
    this.#database.transaction(() => {
      if (before) this.#journal.note({ type: 'secret-retired', hash: before });
      this.#database.setFact(FINGERPRINT, now);
    });
    return secret;
  }

  /** Differs between communities, whose servers may share a host name and so its cookies. */
  get cookieName(): string {
    return `kepler-admin-${this.#database.fact('id')}`;
  }

  link(publicUrl: string): string {
    return entryLink(publicUrl, this.read());
  }

  matches(offered: string): boolean {
    const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
    return timingSafeEqual(digest(offered), digest(this.read()));
  }

  /** Returns the session's token. `link` is the hash of a personal link's, or empty for the secret. */
  openSession(link: string): string {
    const [token, now] = [randomSecret(), this.#clock()];
    this.#database.run('DELETE FROM sessions WHERE expires <= ?', now);
    const sql = 'INSERT INTO sessions VALUES (?, ?, ?)';
    this.#database.run(sql, this.#mark(token), now + SESSION_LASTS, link);
    return token;
  }

  /** What the session was opened with, if it is still open. */
  linkOfSession(token: string): string | undefined {
    const sql = 'SELECT link FROM sessions WHERE mark = ? AND expires > ?';
    return this.#database.column<string>(sql, this.#mark(token), this.#clock())[0];
  }

  /** Lets one session outlast the link that opened it. */
  moveSession(token: string, link: string): void {
    this.#database.run('UPDATE sessions SET link = ? WHERE mark = ?', link, this.#mark(token));
  }

  closeSession(token: string): void {
    this.#database.run('DELETE FROM sessions WHERE mark = ?', this.#mark(token));
  }

  /** Shortens the sessions that a wrong clock made too long. */
  rewind(): void {
    this.#database.run(
      'UPDATE sessions SET expires = min(expires, ?)',
      this.#clock() + SESSION_LASTS,
    );
  }

  #make(): string {
    const made = randomSecret();
    // Deleted first, since `mode` applies only to a new file.
    rmSync(this.#path, { force: true });
    writeFileSync(this.#path, `${made}\n`, { mode: 0o600, flush: true });
    return made;
  }

  #mark(token: string): string {
    return createHmac('sha256', this.read()).update(token).digest('base64url');
  }
}
