import type { Database } from '../catalogue/database.ts';
import type { SearchDocument, SearchIndex, SearchQuery, SearchResult } from './search-index.ts';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const MAX_TERMS = 32;

/** FTS5 would take a Chinese sentence for one word. Set apart, its characters match as phrases. */
function spaced(text: string): string {
  return text.normalize('NFKC').replace(UNSPACED, ' $& ');
}

/** Only letters and digits get through, each run inside quotes, so no query is FTS5 syntax. */
function matchExpression(text: string): string {
  const terms = (text.match(/"[^"]*"|[^\s"]+/g) ?? []).slice(0, MAX_TERMS).flatMap((term) => {
    const words = spaced(term).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
    return words ? [`"${words.join(' ')}"`] : [];
  });
  // As in Meilisearch, a last word that is still being typed matches as a prefix.
  return terms.join(' ') + (terms.length > 0 && /[\p{L}\p{N}]$/u.test(text) ? '*' : '');
}

/** SQLite FTS5, in the catalogue's own file and transactions, so it is never behind. */
export class EmbeddedIndex implements SearchIndex {
  readonly engine = 'embedded';
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  remove(id: number): void {
    this.#database.run('DELETE FROM words WHERE rowid = ?', id);
  }

  add(document: SearchDocument): void {
    const { id, title, creators, subjects, abstract, details, text } = document;
    const columns = [title, creators, subjects, abstract, details, text];
    this.#database.run(
      `INSERT INTO words (rowid, title, creators, subjects, abstract, details, text)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      id,
      ...columns.map((column) => spaced([column].flat().join('\n'))),
    );
  }

  async search({ text, offset, limit }: SearchQuery): Promise<SearchResult> {
    const match = matchExpression(text);
    const matches = match
      ? `SELECT id, work, bm25(words, 12, 10, 5, 3, 2, 1) AS score
         FROM words JOIN records ON id = words.rowid WHERE words MATCH :match`
      : 'SELECT id, work, -id AS score FROM records WHERE NOT withdrawn';
    const from = `WITH matches AS MATERIALIZED (${matches})`;
    const parameters = { match, limit, offset };
    return {
      total: this.#database.number(`${from} SELECT count(DISTINCT work) FROM matches`, parameters),
      ids: this.#database.column(
        `${from} SELECT id, min(score) FROM matches
         GROUP BY work ORDER BY 2 LIMIT :limit OFFSET :offset`,
        parameters,
      ),
    };
  }
}
