import { accessOf } from '../../core/formats/access.ts';
import { openFiles } from '../../core/record.ts';
import type { Copies } from '../cache/copies.ts';
import type { RecordIndex } from '../catalogue/catalogue.ts';
import type { Claims } from '../catalogue/claims.ts';
import type { Database } from '../catalogue/database.ts';
import type { IndexRows } from '../catalogue/new-rows.ts';
import type { PublicRecord } from '../catalogue/record.ts';
import type { Authorships } from '../people/authorships.ts';
import { WordIndex } from './embedded/word-index.ts';
import { FACET_COLUMNS, facetsRow } from './index-rows.ts';
import { SearchDocuments, wordsRow } from './search-documents.ts';

const INSERT = `INSERT INTO facets (record, uncached, ${FACET_COLUMNS})
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const REPLACE = INSERT.replace('INSERT', 'REPLACE');

/** Writes the tables `words`, `facets` and `authorships`. The catalogue calls it inside its own transactions. */
export class Indexer implements RecordIndex {
  readonly documents: SearchDocuments;
  readonly #database: Database;
  readonly #words: WordIndex;
  readonly #copies: Copies;
  readonly #claims: Claims;
  readonly #authorships: Authorships;

  constructor({
    database,
    copies,
    claims,
    authorships,
  }: {
    database: Database;
    copies: Copies;
    claims: Claims;
    authorships: Authorships;
  }) {
    this.documents = new SearchDocuments(copies);
    this.#database = database;
    this.#words = new WordIndex(database);
    this.#copies = copies;
    this.#claims = claims;
    this.#authorships = authorships;
  }

  write(entry: PublicRecord, isNew: boolean): void {
    if (!isNew) this.#words.remove(entry.id);
    if (!entry.hidden)
      this.#words.add(entry.id, wordsRow(this.documents.plain(entry), entry.content.metadata));
    this.writeFacets(entry, isNew);
    this.#authorships.write(entry, isNew);
  }

  add(record: Pick<PublicRecord, 'id' | 'change'>, [words, facets, authorships]: IndexRows): void {
    this.#words.add(record.id, words);
    this.#database.run(INSERT, record.id, null, ...facets);
    this.#authorships.add(record, authorships);
  }

  deferCompaction(deferred: boolean): void {
    this.#words.deferCompaction(deferred);
  }

  writeFacets(record: PublicRecord, isNew = false): void {
    const { id } = record;
    const content = record.hidden ? undefined : record.content;
    const open = content && accessOf(content).level === 'open' ? openFiles(content) : [];
    const uncached = open.filter((file) => !this.#copies.serves(id, file));
    // With a file that neither Arc nor the tab has, it is as unreadable as one with no files.
    const files = uncached.every((file) => this.#claims.isInTab(id, file)) ? open : [];
    this.#database.run(
      // The serial is taken before the old row goes, so it always rises. A REPLACE makes FTS5
      // flush what it has gathered, which would halve the speed of a first harvest.
      isNew ? INSERT : REPLACE,
      id,
      files.length > 0 ? JSON.stringify(uncached.map(({ sha256 }) => sha256)) : null,
      ...facetsRow(record, content?.metadata),
    );
  }
}
