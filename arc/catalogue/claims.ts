import type { FileEntry } from '../../core/record.ts';
import type { Database } from './database.ts';
import type { Claim } from './visibility.ts';

/** A file of one archivelet. */
export interface SourceFile {
  source: string;
  sha256: string;
  size: number;
}

/**
 * The table `files`: each file that a revision names. Only `Catalogue` writes it. Where a query names
 * its index, SQLite would read all of a source's rows to save itself a sort.
 */
export class Claims {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Replaces a record's claims, and returns the hashes that it has stopped claiming. */
  replace(
    source: string,
    identifier: string,
    record: number | undefined,
    claims: Claim[],
  ): string[] {
    const before = this.#database.all<Pick<Claim, 'sha256' | 'caching'>>(
      'DELETE FROM files WHERE source = ? AND identifier = ? RETURNING sha256, caching',
      source,
      identifier,
    );
    for (const { listed, sha256, size, name, caching, inTab, heldUntil } of claims) {
      this.#database.run(
        'INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
        source,
        identifier,
        listed ? record : null,
        sha256,
        size,
        name,
        caching,
        Number(inTab),
        heldUntil ?? null,
      );
    }
    const hashes = (rows: typeof before): string[] =>
      rows.filter(({ caching }) => caching !== 'link').map(({ sha256 }) => sha256);
    const kept = new Set(hashes(claims));
    return hashes(before).filter((sha256) => !kept.has(sha256));
  }

  isClaimed({ source, sha256, size }: SourceFile): boolean {
    const sql = `SELECT 1 FROM files
      WHERE source = ? AND sha256 = ? AND size = ? AND caching != 'link'`;
    return this.#database.number(sql, source, sha256, size) === 1;
  }

  /** False for a listed file that a waiting edit has replaced, which only Arc can still have. */
  isInTab(record: number, { sha256 }: Pick<FileEntry, 'sha256'>): boolean {
    const sql = 'SELECT max(in_tab) FROM files WHERE record = ? AND sha256 = ?';
    return this.#database.number(sql, record, sha256) === 1;
  }

  /** The files of one record that its tab has, whether a copy of each is due, and whether it is closed. */
  ofRecord(source: string, identifier: string): (SourceFile & { claimed: 0 | 1; closed: 0 | 1 })[] {
    return this.#database.all(
      `SELECT source, sha256, size, max(caching != 'link') AS claimed,
         min(coalesce(held_until, '')) != '' AS closed
       FROM files INDEXED BY files_by_identifier
       WHERE source = ? AND identifier = ? AND in_tab GROUP BY sha256, size`,
      source,
      identifier,
    );
  }

  /** Whether any record of the source has asked the community to hold this file. */
  isHeld({ source, sha256 }: SourceFile): boolean {
    const sql = `SELECT 1 FROM files INDEXED BY files_by_source
      WHERE source = ? AND sha256 = ? AND held_until IS NOT NULL`;
    return this.#database.number(sql, source, sha256) === 1;
  }

  /** One record's held files that its archivelet has delivered. */
  heldCopies(source: string, identifier: string): SourceFile[] {
    return this.#database.all(
      `SELECT DISTINCT source, sha256, size FROM files INDEXED BY files_by_identifier
       JOIN copies USING (source, sha256, size)
       WHERE source = ? AND identifier = ? AND held_until IS NOT NULL`,
      source,
      identifier,
    );
  }

  /** The records with a held file whose day lies within these bounds. An open one's is empty. */
  holding(from: string, until: string): { source: string; identifier: string }[] {
    const sql = 'SELECT DISTINCT source, identifier FROM files WHERE held_until BETWEEN ? AND ?';
    return this.#database.all(sql, from, until);
  }

  identifiersNaming(source: string, sha256: string): string[] {
    const sql = `SELECT DISTINCT identifier FROM files INDEXED BY files_by_source
      WHERE source = ? AND sha256 = ?`;
    return this.#database.column(sql, source, sha256);
  }

  /** The ids of the listed records that offer a file, the oldest first. */
  recordsOffering(source: string, sha256: string): number[] {
    const sql = `SELECT DISTINCT record FROM files
      WHERE source = ? AND sha256 = ? AND record IS NOT NULL ORDER BY record`;
    return this.#database.column(sql, source, sha256);
  }
}
