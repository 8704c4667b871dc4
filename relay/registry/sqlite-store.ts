import * as fs from 'node:fs';
import { join } from 'node:path';
import { isBlanked } from '../../core/storage/erasure.ts';
import {
  Journal,
  JOURNAL_FILES,
  type JournalPosition,
  type ReplayReport,
  reportOf,
} from '../../core/storage/journal.ts';
import { migrate } from '../../core/storage/migrations.ts';
import Sqlite from '../../core/sqlite.ts';
import type { Clock, Seconds } from '../../core/time.ts';
import type { ClockState } from '../../core/timekeeper.ts';
import { deleteErased, wipeRemains, wipeReplaced } from './erasure.ts';
import {
  keyEvent,
  type RegistryEvent,
  rulesEvent,
  withKeyEvent,
  withRulesEvent,
} from './journal.ts';
import {
  type IssuedRules,
  readRegistration,
  readRules,
  type Registration,
  type RegistryStore,
  type Seen,
} from './store.ts';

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
  `-- Values that the registry keeps about itself, as JSON.
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO facts SELECT 'timekeeper', json_object('trusted', max(last_seen)) FROM archivelets
    HAVING count(*) > 0;
  INSERT INTO facts SELECT 'unjournalled', 'true' WHERE EXISTS (SELECT 1 FROM archivelets);`,
];

interface Row {
  registration: string;
  last_seen: Seconds;
}

function seenIn(row: Row): Seen {
  return { ...readRegistration(row.registration), lastSeen: row.last_seen };
}

/** The registry of a relay that runs alone, and each node's own copy of what it put in Redis. */
export class SqliteStore implements RegistryStore {
  /** What the journal had and the registry lacked when it was opened. */
  readonly replayed: ReplayReport;
  readonly #database: Sqlite.Database;
  readonly #journal: Journal<RegistryEvent>;
  readonly #clock: Clock;
  readonly #dataDir: string;
  readonly #get: Sqlite.Statement<[string], Row>;
  readonly #put: Sqlite.Statement;

  constructor(dataDir: string, clock: Clock) {
    this.#clock = clock;
    this.#dataDir = dataDir;
    this.#database = new Sqlite(join(dataDir, 'registry.sqlite'));
    migrate(this.#database, REGISTRY_MIGRATIONS);
    this.#get = this.#database.prepare('SELECT * FROM archivelets WHERE id = ?');
    this.#put = this.#database.prepare(
      `INSERT INTO archivelets VALUES (:id, :version, :admitted, :registered, :json)
       ON CONFLICT DO UPDATE SET version = :version, admitted = :admitted, registration = :json
       WHERE version < :version`,
    );
    this.#journal = new Journal(fs, join(dataDir, JOURNAL_FILES.relay));
    this.#journal.create(clock());
    this.replayed = this.#database.transaction(() => this.#catchUp())();
    const erased = this.#rules()?.erasedArchivelets ?? [];
    try {
      wipeReplaced(dataDir, erased);
      wipeRemains(this.#database, dataDir, erased);
    } catch {
      // It is no reason not to start. The next rules try again, and Arc hears if that fails.
    }
  }

  async get(id: string): Promise<Seen | undefined> {
    const row = this.#get.get(id);
    return row && seenIn(row);
  }

  async put(registration: Registration): Promise<boolean> {
    return this.#database.transaction(() => {
      const before = this.#registration(registration.id);
      const written = this.#write(registration);
      if (written) this.#note([keyEvent(before, registration)]);
      return written;
    })();
  }

  async page(admitted: boolean, after: string, limit: number): Promise<Seen[]> {
    return this.#database
      .prepare<[string, number], Row>(
        `SELECT * FROM archivelets WHERE admitted = ${Number(admitted)} AND id > ? ORDER BY id LIMIT ?`,
      )
      .all(after, limit)
      .map(seenIn);
  }

  async markSeen(times: Map<string, Seconds>): Promise<void> {
    const update = this.#database.prepare('UPDATE archivelets SET last_seen = ? WHERE id = ?');
    this.#database.transaction(() => {
      for (const [id, time] of times) update.run(time, id);
    })();
  }

  async rules(): Promise<IssuedRules | undefined> {
    return this.#rules();
  }

  async putRules(rules: IssuedRules): Promise<void> {
    this.#database.transaction(() => {
      this.#note([rulesEvent(this.#rules(), rules)]);
      this.#writeRules(rules);
    })();
    wipeRemains(this.#database, this.#dataDir, rules.erasedArchivelets ?? []);
  }

  get clockState(): ClockState | undefined {
    return this.#fact('timekeeper');
  }

  putClockState(state: ClockState): void {
    this.#setFact('timekeeper', state);
  }

  close(): void {
    this.#database.close();
  }

  #catchUp(): ReplayReport {
    const tail = this.#journal.unapplied(this.#fact('journal'));
    for (const event of tail.entries.flatMap(({ events }) => events)) {
      if (event.type === 'rules') this.#writeRules(withRulesEvent(this.#rules(), event));
      else if (!isBlanked(event.id)) this.#write(withKeyEvent(this.#registration(event.id), event));
    }
    const last = tail.entries.at(-1);
    if (last) this.#setFact('journal', { id: last.id, time: last.time });
    // An upgrade journals the state that it finds, unless that is a backup's and so out of date.
    const upgraded = this.#database.prepare("DELETE FROM facts WHERE name = 'unjournalled'").run();
    if (upgraded.changes > 0 && !last) {
      const rows = this.#database.prepare<[], Row>('SELECT * FROM archivelets').all();
      const rules = this.#rules();
      this.#note([
        ...rows.map((row) => keyEvent(undefined, seenIn(row))),
        rules && rulesEvent(undefined, rules),
      ]);
    }
    return reportOf(tail);
  }

  #note(given: (RegistryEvent | undefined)[]): void {
    const events = given.filter((event) => event !== undefined);
    if (events.length === 0) return;
    const after = this.#fact<JournalPosition>('journal');
    this.#setFact('journal', this.#journal.append(after, this.#clock(), events));
  }

  #registration(id: string): Registration | undefined {
    const row = this.#get.get(id);
    return row && readRegistration(row.registration);
  }

  #write(registration: Registration): boolean {
    const { id, version, admitted, registered } = registration;
    const json = JSON.stringify(registration);
    return this.#put.run({ id, version, admitted: Number(admitted), registered, json }).changes > 0;
  }

  #rules(): IssuedRules | undefined {
    const json = this.#database.prepare<[], string>('SELECT rules FROM rules').pluck().get();
    return json === undefined ? undefined : readRules(json);
  }

  #writeRules(rules: IssuedRules): void {
    const erased = rules.erasedArchivelets ?? [];
    const known = new Set(erased.length > 0 ? this.#rules()?.erasedArchivelets : []);
    deleteErased(
      this.#database,
      erased.filter((alias) => !known.has(alias)),
    );
    this.#database.prepare('REPLACE INTO rules VALUES (1, ?)').run(JSON.stringify(rules));
  }

  #fact<T>(name: string): T | undefined {
    const json = this.#database
      .prepare<[string], string>('SELECT value FROM facts WHERE name = ?')
      .pluck()
      .get(name);
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  #setFact(name: string, value: object): void {
    this.#database.prepare('REPLACE INTO facts VALUES (?, ?)').run(name, JSON.stringify(value));
  }
}
