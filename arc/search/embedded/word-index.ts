import type { Database } from '../../catalogue/database.ts';
import { TEXT_FIELDS, type TextField } from '../fields.ts';

const INSERT = `INSERT INTO words (rowid, ${TEXT_FIELDS.join()}) VALUES (?, ?, ?, ?, ?, ?, ?)`;
const PAGES_PER_MERGE = 200;
/** From this id on, the rows of FTS5's `_data` table list the deleted records that segments still hold. */
const FIRST_TOMBSTONE = '(1 << 53)';

/** A search in FTS5's own syntax. Words hold only letters and digits, so they need no escapes. */
export function phraseIn(words: string[], fields: readonly TextField[] = TEXT_FIELDS): string {
  return `{${fields.join(' ')}}:"${words.join(' ')}"`;
}

/** The table `words`, an FTS5 index. The catalogue writes it in its own transactions. */
export class WordIndex {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** `words` has a text for each of TEXT_FIELDS. */
  add(id: number, words: string[]): void {
    this.#database.run(INSERT, id, ...words);
  }

  remove(id: number): void {
    this.#database.run('DELETE FROM words WHERE rowid = ?', id);
  }

  /**
   * FTS5 rewrites a level of its index once a tenth of it is deleted. In a mass removal that comes
   * again and again, and stalls the server each time. Later writes catch up in small steps.
   */
  deferCompaction(deferred: boolean): void {
    const percent = deferred ? 0 : 10;
    this.#database.run(`INSERT INTO words (words, rank) VALUES ('deletemerge', ${percent})`);
  }

  /**
   * A deleted record's words stay in their segments until those are merged. This merges for a moment,
   * and returns false once none is left.
   */
  mergeDeleted(): boolean {
    const database = this.#database;
    const changes = (): number => database.number('SELECT total_changes()');
    const merges = (pages: number): boolean => {
      const before = changes();
      database.run(`INSERT INTO words (words, rank) VALUES ('merge', ${pages})`);
      return changes() - before >= 2;
    };
    if (!database.number(`SELECT 1 FROM words_data WHERE id >= ${FIRST_TOMBSTONE}`)) return false;
    // A negative number begins a merge of all segments, and a positive one goes on with it.
    return merges(PAGES_PER_MERGE) || merges(-PAGES_PER_MERGE);
  }

  /** The ids of the records that match, the oldest first. */
  matching(match: string, limit = -1): number[] {
    const sql = `SELECT json_group_array(rowid)
      FROM (SELECT rowid FROM words WHERE words MATCH ? LIMIT ?)`;
    // As one JSON value, which is several times quicker than a row for each.
    return JSON.parse(this.#database.column<string>(sql, match, limit)[0] ?? '[]') as number[];
  }
}
