import Sqlite from 'better-sqlite3';
import { migrate } from '../../core/migrations.ts';
import type { Seconds } from '../../core/time.ts';
import type { IssuedRules, Registration, RegistryStore, Seen } from './store.ts';

export const REGISTRY_MIGRATIONS = [
  `CREATE TABLE archivelets (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    admitted INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    -- As JSON.
    registration TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX applicants ON archivelets (id) WHERE admitted = 0;
  CREATE TABLE rules (one INTEGER PRIMARY KEY CHECK (one = 1), rules TEXT NOT NULL) STRICT;`,
];

const SELECT = "SELECT json_set(registration, '$.lastSeen', last_seen) FROM archivelets";

/** The registry of a relay that runs alone, and each node's own copy of what it put in Redis. */
export class SqliteStore implements RegistryStore {
  readonly #database: Sqlite.Database;
  readonly #get: Sqlite.Statement<[string], string>;
  readonly #put: Sqlite.Statement;

  constructor(path: string) {
    this.#database = new Sqlite(path);
    migrate(this.#database, REGISTRY_MIGRATIONS);
    this.#get = this.#database.prepare<[string], string>(`${SELECT} WHERE id = ?`).pluck();
    this.#put = this.#database.prepare(
      `INSERT INTO archivelets VALUES (:id, :version, :admitted, :registered, :json)
       ON CONFLICT DO UPDATE SET version = :version, admitted = :admitted, registration = :json
       WHERE version < :version`,
    );
  }

  async get(id: string): Promise<Seen | undefined> {
    const json = this.#get.get(id);
    return json === undefined ? undefined : (JSON.parse(json) as Seen);
  }

  async put(registration: Registration): Promise<boolean> {
    const { id, version, admitted, registered } = registration;
    const json = JSON.stringify(registration);
    return this.#put.run({ id, version, admitted: Number(admitted), registered, json }).changes > 0;
  }

  async page(admitted: boolean, after: string, limit: number): Promise<Seen[]> {
    return this.#database
      .prepare<[string, number], string>(
        `${SELECT} WHERE admitted = ${Number(admitted)} AND id > ? ORDER BY id LIMIT ?`,
      )
      .pluck()
      .all(after, limit)
      .map((json) => JSON.parse(json) as Seen);
  }

  async markSeen(times: Map<string, Seconds>): Promise<void> {
    const update = this.#database.prepare('UPDATE archivelets SET last_seen = ? WHERE id = ?');
    this.#database.transaction(() => {
      for (const [id, time] of times) update.run(time, id);
    })();
  }

  async rules(): Promise<IssuedRules | undefined> {
    const json = this.#database.prepare<[], string>('SELECT rules FROM rules').pluck().get();
    return json === undefined ? undefined : (JSON.parse(json) as IssuedRules);
  }

  async putRules(rules: IssuedRules): Promise<void> {
    this.#database.prepare('INSERT OR REPLACE INTO rules VALUES (1, ?)').run(JSON.stringify(rules));
  }

  close(): void {
    this.#database.close();
  }
}
