import Sqlite from 'better-sqlite3';
import type { Contact } from '../core/identity.ts';
import { migrate } from '../core/migrations.ts';
import type { Clock, Seconds } from '../core/time.ts';
import type { Login } from '../core/tunnel/events.ts';

export interface Registration extends Contact {
  id: string;
  publicKey: string;
  lastSeen: Seconds;
  /** The device that last caught up with Arc. */
  device: string | null;
}

const MIGRATIONS = [
  `CREATE TABLE archivelets (
    id TEXT PRIMARY KEY,
    public_key TEXT NOT NULL,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    registered INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    device TEXT
  ) STRICT, WITHOUT ROWID`,
];

const SELECT =
  'SELECT id, public_key AS publicKey, name, email, last_seen AS lastSeen, device FROM archivelets';

/** Binds each archivelet's id to its public key, for good. */
export class Registry {
  readonly #database: Sqlite.Database;
  readonly #clock: Clock;
  readonly #find: Sqlite.Statement<[string], Registration>;

  constructor(path: string, clock: Clock) {
    this.#database = new Sqlite(path);
    this.#clock = clock;
    migrate(this.#database, MIGRATIONS);
    this.#find = this.#database.prepare(`${SELECT} WHERE id = ?`);
  }

  find(id: string): Registration | undefined {
    return this.#find.get(id);
  }

  page(after: string, limit: number): Registration[] {
    return this.#database
      .prepare<[string, number], Registration>(`${SELECT} WHERE id > ? ORDER BY id LIMIT ?`)
      .all(after, limit);
  }

  /** Registers a new id or admits a known one. Undefined if the id belongs to another key. */
  admit({ id, publicKey, contact, contactChanged }: Login): Registration | undefined {
    const known = this.find(id);
    if (known && known.publicKey !== publicKey) return undefined;
    if (known && !contactChanged) return known;
    this.#database
      .prepare(
        `INSERT INTO archivelets VALUES (:id, :publicKey, :name, :email, :now, :now, NULL)
         ON CONFLICT DO UPDATE SET name = :name, email = :email`,
      )
      .run({ id, publicKey, ...contact, now: this.#clock() });
    return this.find(id);
  }

  markCurrent(id: string, device: string): void {
    this.#database
      .prepare('UPDATE archivelets SET device = :device WHERE id = :id AND device IS NOT :device')
      .run({ id, device });
  }

  markSeen(times: Map<string, Seconds>): void {
    const update = this.#database.prepare('UPDATE archivelets SET last_seen = ? WHERE id = ?');
    this.#database.transaction(() => {
      for (const [id, time] of times) update.run(time, id);
    })();
  }

  close(): void {
    this.#database.close();
  }
}
