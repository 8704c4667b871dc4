import { allFiles, type Item } from '../../core/record.ts';
import { upgradeItem } from '../../core/record-upgrade.ts';
import type { Seconds } from '../../core/time.ts';
import type { ModerationStatus } from '../../core/tunnel/receipts.ts';
import type { Citation } from './citation.ts';
import type { Database } from './database.ts';
import { digestOf } from './digest.ts';
import type { Restriction } from './restriction.ts';

/** One is enough to keep the relay from serving the archivelet, so a flood of them is not stored. */
const MAX_REFUSALS = 1000;

export interface Revision {
  id: number;
  digest: string;
  received: Seconds;
  item: Item;
}

/** An archivelet's record as Arc holds it, whether readers see it or not. */
export interface Submission {
  key: string;
  source: string;
  latest: Revision;
  /** The very same object as `latest`, unless that is held back. */
  accepted: Revision | undefined;
  status: ModerationStatus | undefined;
  citation: Citation | undefined;
}

interface SubmissionRow {
  source: string;
  latest: number;
  accepted: number | null;
  status: string | null;
  citation: string | null;
}

type Kind = ModerationStatus['kind'];

const OF_KIND = 'WHERE kind = ? AND source NOT IN (SELECT source FROM blocks)';

function parsed<T>(json: string | null | undefined): T | undefined {
  return json ? (JSON.parse(json) as T) : undefined;
}

const SHA256 = /(?<="sha256":")[\da-f]{64}/g;

/** The tables of archivelets' revisions. Only `Catalogue` writes them. */
export class Submissions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  find(key: string): Submission | undefined {
    const row = this.#row(key);
    if (!row) return undefined;
    const latest = this.#revision(row.latest);
    const earlier = row.accepted === row.latest ? latest : undefined;
    const accepted = earlier ?? (row.accepted === null ? undefined : this.#revision(row.accepted));
    const [status, citation] = [
      parsed<ModerationStatus>(row.status),
      parsed<Citation>(row.citation),
    ];
    return { key, source: row.source, latest, accepted, status, citation };
  }

  addRevision(item: Item, received: Seconds, datestamp?: string): Revision {
    const digest = digestOf(item);
    const sql = 'INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?)';
    const id = this.#database.insert(
      sql,
      digest,
      received,
      datestamp ?? null,
      JSON.stringify(item),
    );
    return { id, digest, received, item };
  }

  /** When the accepted revision was harvested, and the datestamp that it had in its archivelet. */
  arrivalOf(key: string): { received: Seconds; datestamp: string | null } | undefined {
    const sql =
      'SELECT received, datestamp FROM submissions JOIN revisions ON id = accepted WHERE key = ?';
    return this.#database.get(sql, key);
  }

  /** Revisions that it no longer names are deleted, so a withdrawal leaves no description. */
  put({ key, source, latest, accepted, status, citation }: Submission): void {
    const before = this.#row(key);
    const json = (value: object | undefined): string | null =>
      value ? JSON.stringify(value) : null;
    this.#database.run(
      'REPLACE INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      key,
      source,
      latest.item.id,
      latest.id,
      accepted?.id ?? null,
      status?.kind ?? null,
      json(status),
      json(citation),
    );
    for (const id of before ? [before.latest, before.accepted] : []) {
      if (id === latest.id || id === accepted?.id) continue;
      this.#database.run('DELETE FROM revisions WHERE id = ?', id);
    }
  }

  /** After a restore, a record may have one before Arc has any revision of it. */
  restriction(key: string): Restriction | undefined {
    const sql = 'SELECT restriction FROM restrictions WHERE key = ?';
    return parsed(this.#database.column<string>(sql, key)[0]);
  }

  restrict(key: string, restriction: Restriction | undefined): void {
    if (!restriction) this.#database.run('DELETE FROM restrictions WHERE key = ?', key);
    else
      this.#database.run(
        'REPLACE INTO restrictions VALUES (?, ?)',
        key,
        JSON.stringify(restriction),
      );
  }

  /** Notes whether the archivelet publishes a record that Arc could not store. */
  noteRefusal(source: string, identifier: string, refused: boolean): void {
    this.#database.run(
      refused
        ? `INSERT OR IGNORE INTO refusals SELECT :source, :identifier
           WHERE (SELECT count(*) FROM refusals WHERE source = :source) < ${MAX_REFUSALS}`
        : 'DELETE FROM refusals WHERE source = :source AND identifier = :identifier',
      { source, identifier },
    );
  }

  /** Whether readers are denied anything that the archivelet has published. */
  holdsBack(source: string): boolean {
    const sql = `SELECT EXISTS (SELECT 1 FROM refusals WHERE source = :source)
      OR EXISTS (SELECT 1 FROM turned_away WHERE source = :source AND published)
      OR EXISTS (SELECT 1 FROM submissions WHERE source = :source
        AND kind IN ('invalid', 'review', 'rejected', 'outdated'))`;
    return this.#database.number(sql, { source }) === 1;
  }

  /** Every archivelet for which `holdsBack` is true. */
  sourcesHeldBack(): string[] {
    return this.#database.column(
      `SELECT source FROM submissions INDEXED BY submissions_held WHERE kind IS NOT NULL UNION SELECT source FROM refusals
       UNION SELECT source FROM turned_away WHERE published`,
    );
  }

  /** The longest waiting first. Those of blocked archivelets are left out, here and in the next two. */
  page(kind: Kind, offset: number, limit: number): Submission[] {
    const sql = `SELECT key FROM submissions JOIN revisions ON id = latest ${OF_KIND}
      ORDER BY received, id LIMIT ? OFFSET ?`;
    return this.#database
      .column<string>(sql, kind, limit, offset)
      .flatMap((key) => this.find(key) ?? []);
  }

  count(kind: Kind): number {
    return this.#database.number(`SELECT count(*) FROM submissions ${OF_KIND}`, kind);
  }

  keys(kind: Kind): string[] {
    return this.#database.column(`SELECT key FROM submissions ${OF_KIND}`, kind);
  }

  allKeys(): string[] {
    return this.#database.column('SELECT key FROM submissions');
  }

  keysOf(source: string): string[] {
    return this.#database.column('SELECT key FROM submissions WHERE source = ?', source);
  }

  /** The records that name one of these files, be it closed or held back. It reads every revision. */
  naming(hashes: string[]): { key: string; source: string; sha256: string }[] {
    if (hashes.length === 0) return [];
    const wanted = new Set(hashes);
    const sql =
      'SELECT key, source, item FROM submissions JOIN revisions ON id IN (latest, accepted)';
    const found = new Map<string, { key: string; source: string; sha256: string }>();
    for (const [key, source, text] of this.#database.rows<[string, string, string]>(sql)) {
      // Parsing every revision would take several times as long.
      if (!text.match(SHA256)?.some((sha256) => wanted.has(sha256))) continue;
      const item = upgradeItem(JSON.parse(text) as object);
      for (const { sha256 } of item.withdrawn ? [] : allFiles(item.content))
        if (wanted.has(sha256)) found.set(key + sha256, { key, source, sha256 });
    }
    return [...found.values()];
  }

  keysWithOwnFields(): string[] {
    return this.#database.column(
      `SELECT key FROM submissions JOIN revisions ON id = accepted WHERE instr(item, '"extra":')
       UNION SELECT key FROM corrections WHERE field GLOB 'extra.*'`,
    );
  }

  /** The records that have a receipt, here and in the next. */
  countOf(source: string): number {
    const sql = `SELECT (SELECT count(*) FROM submissions WHERE source = :source)
      + (SELECT count(*) FROM turned_away WHERE source = :source)`;
    return this.#database.number(sql, { source });
  }

  identifiers(source: string, after: string, limit: number): string[] {
    const sql = `SELECT identifier FROM submissions WHERE source = :source AND identifier > :after
      UNION SELECT identifier FROM turned_away WHERE source = :source AND identifier > :after
      ORDER BY identifier LIMIT :limit`;
    return this.#database.column(sql, { source, after, limit });
  }

  #row(key: string): SubmissionRow | undefined {
    return this.#database.get('SELECT * FROM submissions WHERE key = ?', key);
  }

  #revision(id: number): Revision {
    const sql = 'SELECT id, digest, received, item FROM revisions WHERE id = ?';
    const row = this.#database.get<Omit<Revision, 'item'> & { item: string }>(sql, id);
    if (!row) throw new Error(`The catalogue lacks revision ${id}`);
    return { ...row, item: upgradeItem(JSON.parse(row.item) as object) };
  }
}
