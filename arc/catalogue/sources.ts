import { EventEmitter } from 'node:events';
import type { Clock, Seconds } from '../../core/time.ts';
import type { Presence } from '../../core/tunnel/arc-events.ts';
import type { Announcement } from '../../core/tunnel/events.ts';
import type { Database } from './database.ts';
import type { Decisions } from './decisions.ts';

export interface Source {
  id: string;
  /** One that is `erased` has only tombstones, under an alias. */
  kind: 'archivelet' | 'repository' | 'erased';
  name: string;
  lastSeen: Seconds;
  /** That of a repository which is still harvested. */
  baseUrl: string | null;
}

/** How far an archivelet has been harvested. */
export interface ArchiveletCheckpoint {
  /** The announced state that the last whole harvest began from. */
  state?: string;
  /** That harvest's first `responseDate`. */
  from?: string;
  /** The same two for a harvest that has pages to go. */
  running?: { state: string; from: string; token: string; pages: number };
}

/** The sources that Arc knows, and which archivelets are online. */
export class Sources extends EventEmitter<{
  /** An archivelet has come, gone or announced something new. */
  presence: [source: string];
  arrival: [source: string];
}> {
  readonly #database: Database;
  readonly #decisions: Decisions;
  readonly #clock: Clock;
  readonly #online = new Map<string, { state: string; missing: Set<string> }>();
  /** The state that each online archivelet had announced when its harvest last failed. */
  readonly #failedAt = new Map<string, string>();
  /** Those who left since the last `flush`, and when. */
  readonly #left = new Map<string, Seconds>();

  constructor(database: Database, decisions: Decisions, clock: Clock) {
    super();
    this.#decisions = decisions;
    this.#database = database;
    this.#clock = clock;
  }

  find(id: string): Source | undefined {
    const source = this.#database.get<Source>(
      `SELECT id, kind, name, last_seen AS lastSeen, base_url AS baseUrl
       FROM sources LEFT JOIN repositories USING (id) WHERE id = ?`,
      id,
    );
    const lastSeen = this.#online.has(id) ? this.#clock() : this.#left.get(id);
    return source && { ...source, lastSeen: lastSeen ?? source.lastSeen };
  }

  /** The source as readers may know it. They learn nothing of a blocked one, not even its name. */
  findPublic(id: string): Source | undefined {
    const source = this.#decisions.blockOf(id) === undefined ? this.find(id) : undefined;
    return source?.kind === 'erased' ? undefined : source;
  }

  /** Every archivelet that has been online, by name. */
  archivelets(): Pick<Source, 'id' | 'name'>[] {
    const sql =
      "SELECT id, name FROM sources WHERE kind = 'archivelet' ORDER BY name COLLATE NOCASE, id";
    return this.#database.all(sql);
  }

  archiveletCount(): number {
    return this.#database.number("SELECT count(*) FROM sources WHERE kind = 'archivelet'");
  }

  /** Adds a source that is known only by its id. An archivelet gets its name when it comes online. */
  ensure(id: string, kind: Source['kind'] = 'archivelet'): void {
    const sql =
      'INSERT OR IGNORE INTO sources (id, kind, name, last_seen) VALUES (:id, :kind, :id, :now)';
    this.#database.run(sql, { id, kind, now: this.#clock() });
  }

  /** Undefined while the archivelet is offline. */
  announcement(id: string): Pick<Announcement, 'state'> | undefined {
    return this.#online.get(id);
  }

  online(): string[] {
    return [...this.#online.keys()];
  }

  /** The published files that an archivelet's device does not have. Null while it is offline. */
  lacking(id: string): ReadonlySet<string> | null {
    return this.#online.get(id)?.missing ?? null;
  }

  /** Whether the tab is online and has these bytes. */
  serves(id: string, sha256: string): boolean {
    return this.#online.get(id)?.missing.has(sha256) === false;
  }

  note({ id, name, lastSeen, announcement }: Omit<Presence, 'publicKey' | 'keySerial'>): void {
    const before = this.#online.get(id)?.state;
    if (announcement) {
      this.#online.set(id, { state: announcement.state, missing: new Set(announcement.missing) });
    } else {
      this.#online.delete(id);
      this.#failedAt.delete(id);
      this.#left.set(id, lastSeen);
    }
    if (this.find(id)?.name !== name) {
      this.#database.run(
        `INSERT INTO sources (id, name, last_seen) VALUES (:id, :name, :lastSeen)
         ON CONFLICT DO UPDATE SET name = :name`,
        { id, name, lastSeen },
      );
    }
    // A tab announces again after each request that it failed. That must not cut a back-off short.
    if (announcement?.state !== before) this.emit('presence', id);
    if (announcement && before === undefined) this.emit('arrival', id);
  }

  /** For an archivelet that is being erased, of which nothing more is heard. */
  forget(id: string): void {
    for (const known of [this.#online, this.#failedAt, this.#left]) known.delete(id);
    this.emit('presence', id);
  }

  /** Without the relay, no tab can be reached. */
  loseAll(): void {
    for (const id of this.online()) {
      this.#online.delete(id);
      this.#failedAt.delete(id);
      this.#left.set(id, this.#clock());
      this.emit('presence', id);
    }
  }

  checkpoint<Checkpoint extends object>(id: string): Partial<Checkpoint> {
    const [json] = this.#database.column<string>('SELECT checkpoint FROM sources WHERE id = ?', id);
    return JSON.parse(json ?? '{}') as Partial<Checkpoint>;
  }

  setCheckpoint(id: string, checkpoint: object): void {
    const sql = 'UPDATE sources SET checkpoint = ? WHERE id = ?';
    this.#database.run(sql, JSON.stringify(checkpoint), id);
  }

  /** Whether an online archivelet has announced something that is not harvested yet. */
  hasNews(id: string): boolean {
    const announced = this.#online.get(id)?.state;
    if (announced === undefined) return false;
    const { state, running } = this.checkpoint<ArchiveletCheckpoint>(id);
    return running !== undefined || state !== announced;
  }

  noteFailure(id: string): void {
    const state = this.#online.get(id)?.state;
    if (state !== undefined) this.#failedAt.set(id, state);
  }

  /** Whether the harvest of an archivelet's latest announcement has failed at least once. */
  hasFailed(id: string): boolean {
    return this.#failedAt.has(id) && this.#failedAt.get(id) === this.#online.get(id)?.state;
  }

  /** Takes back the times that a wrong clock gave. */
  rewind(): void {
    this.#left.clear();
    this.#database.run('UPDATE sources SET last_seen = :now WHERE last_seen > :now', {
      now: this.#clock(),
    });
  }

  /** Writes who was seen when, in one commit. */
  flush(): void {
    if (this.#left.size + this.#online.size === 0) return;
    const sql = 'UPDATE sources SET last_seen = ? WHERE id IN (SELECT value FROM json_each(?))';
    this.#database.quickTransaction(() => {
      for (const [id, time] of this.#left) this.#database.run(sql, time, JSON.stringify([id]));
      this.#database.run(sql, this.#clock(), JSON.stringify(this.online()));
    });
    this.#left.clear();
  }
}
