import { EventEmitter } from 'node:events';
import { type Item, publicFiles } from '../../core/record.ts';
import { judge, supersede } from '../../core/revision.ts';
import type { Clock, Seconds } from '../../core/time.ts';
import type { EmbeddedIndex } from '../search/embedded.ts';
import type { SearchDocument } from '../search/search-index.ts';
import type { Database } from './database.ts';
import { recordKey } from './keys.ts';

export interface Entry {
  id: number;
  key: string;
  source: string;
  change: number;
  added: Seconds;
  /** When Arc took this revision. */
  datestamp: Seconds;
  item: Item;
}

type Row = Omit<Entry, 'item'> & { item: string };

const SELECT = 'SELECT id, key, source, change, added, datestamp, item FROM records';
const NEXT_CHANGE = '(SELECT coalesce(max(change), 0) + 1 FROM records)';

/** Meilisearch finds nothing past about the 65,000th word of a field. */
export const MAX_TEXT_CHARACTERS = 400_000;

interface CatalogueEvents {
  /** A source offered these identifiers. Taken or not, it should read their receipts. */
  offered: [source: string, identifiers: string[]];
  /** The change number has risen. */
  changed: [];
}

/** The truth about records. The embedded index is written in the same transaction. */
export class Catalogue extends EventEmitter<CatalogueEvents> {
  readonly #database: Database;
  readonly #index: EmbeddedIndex;
  readonly #clock: Clock;

  constructor(database: Database, index: EmbeddedIndex, clock: Clock) {
    super();
    this.#database = database;
    this.#index = index;
    this.#clock = clock;
  }

  byKey(key: string): Entry | undefined {
    return this.#select('WHERE key = ?', key)[0];
  }

  byId(id: number): Entry | undefined {
    return this.#select('WHERE id = ?', id)[0];
  }

  byIdentifier(source: string, identifier: string): Entry | undefined {
    return this.#select('WHERE source = ? AND identifier = ?', source, identifier)[0];
  }

  identifiers(source: string, after: string, limit: number): string[] {
    return this.#database.column(
      'SELECT identifier FROM records WHERE source = ? AND identifier > ? ORDER BY 1 LIMIT ?',
      source,
      after,
      limit,
    );
  }

  changesAfter(change: number, limit: number): Entry[] {
    return this.#select('WHERE change > ? ORDER BY change LIMIT ?', change, limit);
  }

  lastChange(): number {
    return this.#database.number('SELECT max(change) FROM records');
  }

  /** Takes what the rule on revisions allows. `alongside` commits with it or not at all. */
  accept(source: string, items: Item[], alongside?: () => void): void {
    const taken = this.#database.transaction(() => {
      alongside?.();
      return items.filter((item) => this.#take(source, item));
    });
    if (taken.length > 0) this.emit('changed');
    const identifiers = items.map(({ id }) => id);
    if (identifiers.length > 0) this.emit('offered', source, identifiers);
  }

  /** Indexes again the records that offer a file, after its text has come or gone. */
  reindex(source: string, sha256: string): void {
    const sql = 'SELECT DISTINCT record FROM files WHERE source = ? AND sha256 = ?';
    this.#database.transaction(() => {
      for (const id of this.#database.column<number>(sql, source, sha256)) {
        this.#database.run(`UPDATE records SET change = ${NEXT_CHANGE} WHERE id = ?`, id);
        const entry = this.byId(id);
        if (entry) this.#index.write(id, this.documentOf(entry));
      }
    });
    this.emit('changed');
  }

  /** What the search indexes hold for a record: nothing, once it is withdrawn. */
  documentOf({ id, item }: Pick<Entry, 'id' | 'item'>): SearchDocument | undefined {
    if (item.withdrawn) return undefined;
    const { metadata, files } = item.content;
    const texts = files.flatMap(({ sha256 }) =>
      this.#database.column<string>(
        'SELECT text FROM cached_files JOIN texts USING (sha256) WHERE record = ? AND sha256 = ?',
        id,
        sha256,
      ),
    );
    const { venue, publisher, doi, arxivId, date } = metadata;
    return {
      id,
      title: metadata.title,
      creators: metadata.creators.map(({ name }) => name),
      subjects: metadata.subjects,
      abstract: metadata.abstract,
      details: [venue, publisher, doi, arxivId, date.slice(0, 4)].filter(Boolean),
      text: texts.join('\n').slice(0, MAX_TEXT_CHARACTERS),
    };
  }

  #take(source: string, offered: Item): boolean {
    const held = this.byIdentifier(source, offered.id)?.item.lineage;
    if (held && judge(held, offered) !== 'newer') return false;
    const item = { ...offered, lineage: supersede(offered.lineage, held) };
    const id = this.#database.number(
      `INSERT INTO records (key, source, identifier, change, withdrawn, added, datestamp, item)
       VALUES (:key, :source, :identifier, ${NEXT_CHANGE}, :withdrawn, :now, :now, :item)
       ON CONFLICT (source, identifier) DO UPDATE SET
         change = excluded.change, withdrawn = :withdrawn, datestamp = :now, item = :item
       RETURNING id`,
      {
        key: recordKey(source, item.id),
        source,
        identifier: item.id,
        withdrawn: Number(item.withdrawn),
        now: this.#clock(),
        item: JSON.stringify(item),
      },
    );
    this.#database.run('DELETE FROM files WHERE record = ?', id);
    const caching = item.withdrawn ? 'link' : item.content.caching;
    for (const { sha256, size, name } of publicFiles(item)) {
      this.#database.run(
        'INSERT OR REPLACE INTO files VALUES (:id, :sha256, :size, :source, :name, :caching)',
        { id, sha256, size, source, name, caching },
      );
    }
    this.#index.write(id, this.documentOf({ id, item }));
    return true;
  }

  #select(clause: string, ...parameters: unknown[]): Entry[] {
    return this.#database
      .all<Row>(`${SELECT} ${clause}`, ...parameters)
      .map((row) => ({ ...row, item: JSON.parse(row.item) as Item }));
  }
}
