import { openFiles } from '../../core/record.ts';
import type { Entry } from '../catalogue/catalogue.ts';
import type { Database } from '../catalogue/database.ts';
import { facetValuesOf } from './facets.ts';
import { type SearchDocument, TEXT_FIELDS } from './search-index.ts';
import { identifierWord, indexable, titleNumber } from './words.ts';

/** Meilisearch finds nothing past about the 65,000th word of a field. */
export const MAX_TEXT_CHARACTERS = 400_000;

const ADD_WORDS = `INSERT INTO words (rowid, ${TEXT_FIELDS.join()}) VALUES (?, ?, ?, ?, ?, ?, ?)`;

export type Indexed = Pick<Entry, 'id' | 'source' | 'local' | 'work' | 'item'>;

/** Writes what search needs of a record. The catalogue calls it inside its own transactions. */
export class Indexer {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The text of a record's cached PDFs. */
  textOf({ id, item }: Pick<Entry, 'id' | 'item'>): string {
    const sql =
      'SELECT text FROM cached_files JOIN texts USING (sha256) WHERE record = ? AND sha256 = ? LIMIT 1';
    return (item.withdrawn ? [] : item.content.files)
      .flatMap(({ sha256 }) => this.#database.column<string>(sql, id, sha256))
      .join('\n')
      .slice(0, MAX_TEXT_CHARACTERS);
  }

  /** What the engines hold for a record: nothing, once it is withdrawn. */
  documentOf(entry: Indexed): SearchDocument | undefined {
    if (entry.item.withdrawn) return undefined;
    const {
      title,
      creators,
      subjects,
      abstract,
      venue,
      publisher,
      doi,
      arxivId,
      date,
      extra = {},
    } = entry.item.content.metadata;
    const identifiers = [doi, arxivId].filter(Boolean).map(identifierWord);
    return {
      id: entry.id,
      title: indexable(title),
      creators: indexable(creators.map(({ name }) => name).join('\n')),
      subjects: indexable(subjects.join('\n')),
      abstract: indexable(abstract),
      details: indexable(
        [venue, publisher, date.slice(0, 4), ...identifiers, ...Object.values(extra)].join('\n'),
      ),
      text: indexable(this.textOf(entry)),
    };
  }

  write(entry: Indexed, isNew: boolean): void {
    if (!isNew) this.#database.run('DELETE FROM words WHERE rowid = ?', entry.id);
    const document = this.documentOf(entry);
    if (document) {
      this.#database.run(ADD_WORDS, entry.id, ...TEXT_FIELDS.map((field) => document[field]));
    }
    this.writeFacets(entry, isNew);
  }

  /**
   * FTS5 rewrites a level of its index once a tenth of it is deleted. In a mass removal that comes
   * again and again, and stalls the server each time. Later writes catch up in small steps.
   */
  deferCompaction(deferred: boolean): void {
    this.#database.run(
      `INSERT INTO words (words, rank) VALUES ('deletemerge', ${deferred ? 0 : 10})`,
    );
  }

  /** Enough when only a copy has come or gone. */
  writeFacets({ id, source, local, work, item }: Indexed, isNew = false): void {
    const content = item.withdrawn ? undefined : item.content;
    const files = content ? openFiles(content) : [];
    const cached = 'SELECT 1 FROM cached_files WHERE record = ? AND sha256 = ? AND size = ?';
    const uncached = files.filter(
      ({ sha256, size }) => !this.#database.get(cached, id, sha256, size),
    );
    const { date = '', title = '' } = content?.metadata ?? {};
    this.#database.run(
      // The serial is taken before the old row goes, so it always rises. A REPLACE makes FTS5
      // flush what it has gathered, which would halve the speed of a first harvest.
      `${isNew ? 'INSERT' : 'REPLACE'} INTO facets VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)`,
      id,
      work,
      local,
      Number(date.replaceAll('-', '').padEnd(8, '0')),
      titleNumber(title),
      content ? JSON.stringify(facetValuesOf(source, content.metadata)) : null,
      files.length > 0 ? JSON.stringify(uncached.map(({ sha256 }) => sha256)) : null,
    );
  }
}
