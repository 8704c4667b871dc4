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

  write(id: number, document: SearchDocument | undefined): void {
    this.#database.run('DELETE FROM words WHERE rowid = ?', id);
    if (!document) return;
    const { title, creators, subjects, abstract, details, text } = document;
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
    const [from, order] = match
      ? ['words WHERE words MATCH :match', 'bm25(words, 12, 10, 5, 3, 2, 1)']
      : ['records WHERE NOT withdrawn', 'id DESC'];
    const parameters = { match, limit, offset };
    return {
      total: this.#database.number(`SELECT count(*) FROM ${from}`, parameters),
      ids: this.#database.column(
        `SELECT rowid FROM ${from} ORDER BY ${order} LIMIT :limit OFFSET :offset`,
        parameters,
      ),
    };
  }
}
