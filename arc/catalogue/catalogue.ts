import { EventEmitter } from 'node:events';
import type { DublinCore } from '../../core/formats/format.ts';
import type { Origin } from '../../core/oai/provenance.ts';
import { type Item, publicFiles, typeOf } from '../../core/record.ts';
import { judge, newRevision, supersede } from '../../core/revision.ts';
import type { Seconds } from '../../core/time.ts';
import type { DocumentType } from '../../core/vocabulary.ts';
import type { Indexed, Indexer } from '../search/indexer.ts';
import type { Database } from './database.ts';
import type { Datestamps } from './datestamps.ts';
import { recordKey } from './keys.ts';
import { workNumber, workOf } from './works.ts';

export interface Entry {
  id: number;
  key: string;
  source: string;
  /** 1 if the source is an archivelet of this community. */
  local: 0 | 1;
  work: number;
  change: number;
  added: Seconds;
  /** When Arc took this revision. */
  datestamp: Seconds;
  item: Item;
}

/** An outside record as it came. */
export interface Original {
  datestamp: string;
  dublinCore: DublinCore;
  /** Its way to the repository that we have it from. */
  provenance: Origin[];
}

/** An outside record, normalised. Its revision is a hash of what the source sent. */
export interface Imported {
  item: Item;
  key: string;
  work: number;
  /** An `Original`, as JSON. */
  original: string;
}

export interface Tally {
  added: number;
  updated: number;
  removed: number;
  unchanged: number;
}

interface Held {
  id: number;
  withdrawn: 0 | 1;
  revision: string;
  type: DocumentType;
}

const SELECT = 'SELECT id, key, source, local, work, change, added, datestamp, item FROM records';
const NEXT_CHANGE = '(SELECT coalesce(max(change), 0) + 1 FROM records)';

interface CatalogueEvents {
  /** An archivelet offered these identifiers. Taken or not, it should read their receipts. */
  offered: [source: string, identifiers: string[]];
  /** The change number has risen. */
  changed: [];
}

/** The truth about records. The embedded index is written in the same transaction. */
export class Catalogue extends EventEmitter<CatalogueEvents> {
  readonly #database: Database;
  readonly #indexer: Indexer;
  readonly #datestamps: Datestamps;

  constructor(database: Database, indexer: Indexer, datestamps: Datestamps) {
    super();
    this.#database = database;
    this.#indexer = indexer;
    this.#datestamps = datestamps;
  }

  /** `clause` is SQL from our own code; values go in `parameters`. */
  select(clause: string, ...parameters: unknown[]): Entry[] {
    return this.#database
      .all<Omit<Entry, 'item'> & { item: string }>(`${SELECT} ${clause}`, ...parameters)
      .map((row) => ({ ...row, item: JSON.parse(row.item) as Item }));
  }

  byKey(key: string): Entry | undefined {
    return this.select('WHERE key = ?', key)[0];
  }

  byId(id: number): Entry | undefined {
    return this.select('WHERE id = ?', id)[0];
  }

  byIdentifier(source: string, identifier: string): Entry | undefined {
    return this.byKey(recordKey(source, identifier));
  }

  /** Every source's record of one paper: the community's own first, then the oldest. */
  ofWork({ work }: Entry): Entry[] {
    return this.select('WHERE work = ? AND NOT withdrawn ORDER BY local DESC, id LIMIT 50', work);
  }

  originalOf({ id }: Entry): Original | undefined {
    const [json] = this.#database.column<string>(
      'SELECT original FROM originals WHERE record = ?',
      id,
    );
    return json === undefined ? undefined : (JSON.parse(json) as Original);
  }

  localIdentifiers(source: string, after: string, limit: number): string[] {
    return this.#database.column(
      `SELECT identifier FROM records
       WHERE local AND source = ? AND identifier > ? ORDER BY 1 LIMIT ?`,
      source,
      after,
      limit,
    );
  }

  changesAfter(change: number, limit: number): Entry[] {
    return this.select('WHERE change > ? ORDER BY change LIMIT ?', change, limit);
  }

  lastChange(): number {
    return this.#database.number('SELECT max(change) FROM records');
  }

  /** Takes of an archivelet what the rule on revisions allows. `alongside` commits with it. */
  accept(source: string, items: Item[], alongside?: () => void): void {
    const taken = this.#database.transaction(() => {
      alongside?.();
      const now = this.#datestamps.now();
      return items.filter((item) => this.#takeLocal(source, item, now));
    });
    if (taken.length > 0) this.emit('changed');
    const identifiers = items.map(({ id }) => id);
    if (identifiers.length > 0) this.emit('offered', source, identifiers);
  }

  /** Takes an outside repository's records and, as bare identifiers, its deletions, in order. */
  import(source: string, records: (Imported | string)[], alongside?: () => void): Tally {
    const tally: Tally = { added: 0, updated: 0, removed: 0, unchanged: 0 };
    this.#database.quickTransaction(() => {
      alongside?.();
      const now = this.#datestamps.now();
      for (const record of records) {
        const outcome =
          typeof record === 'string'
            ? this.#removeOutside(source, record, now)
            : this.#takeOutside(source, record, now);
        tally[outcome]++;
      }
    });
    if (tally.unchanged < records.length) this.emit('changed');
    return tally;
  }

  /** Indexes again the records that offer a file, after its copy or also its text came or went. */
  reindex(source: string, sha256: string, what: 'copy' | 'text'): void {
    const offering = 'WHERE id IN (SELECT record FROM files WHERE source = ? AND sha256 = ?)';
    this.#database.transaction(() => {
      for (const entry of this.select(offering, source, sha256)) {
        if (what === 'copy') this.#indexer.writeFacets(entry);
        else {
          this.#database.run(`UPDATE records SET change = ${NEXT_CHANGE} WHERE id = ?`, entry.id);
          this.#indexer.write(entry, false);
        }
      }
    });
    if (what === 'text') this.emit('changed');
  }

  #held(key: string): Held | undefined {
    return this.#database.get(
      'SELECT id, withdrawn, revision, type FROM records WHERE key = ?',
      key,
    );
  }

  #takeLocal(source: string, offered: Item, now: Seconds): boolean {
    const key = recordKey(source, offered.id);
    const held = this.byKey(key);
    if (held && judge(held.item.lineage, offered) !== 'newer') return false;
    const item = { ...offered, lineage: supersede(offered.lineage, held?.item.lineage) };
    const doi = item.withdrawn ? '' : item.content.metadata.doi;
    const work = workOf(doi, { baseUrl: '', identifier: item.id });
    const entry = this.#write(held?.id, { key, source, local: 1, work, item }, now);

    this.#database.run('DELETE FROM files WHERE record = ?', entry.id);
    const caching = item.withdrawn ? 'link' : item.content.caching;
    for (const { sha256, size, name } of publicFiles(item)) {
      this.#database.run(
        'INSERT OR REPLACE INTO files VALUES (:id, :sha256, :size, :source, :name, :caching)',
        { id: entry.id, sha256, size, source, name, caching },
      );
    }
    this.#indexer.write(entry, !held);
    return true;
  }

  #takeOutside(source: string, { item, key, work, original }: Imported, now: Seconds): keyof Tally {
    const held = this.#held(key);
    if (held?.revision === item.lineage.revision) return 'unchanged';
    const entry = this.#write(held?.id, { key, source, local: 0, work, item }, now);
    this.#database.run('INSERT OR REPLACE INTO originals VALUES (?, ?)', entry.id, original);
    this.#indexer.write(entry, !held);
    return held && !held.withdrawn ? 'updated' : 'added';
  }

  /** A deletion of what we never had leaves no tombstone, or two Arcs would trade them for ever. */
  #removeOutside(source: string, identifier: string, now: Seconds): keyof Tally {
    const key = recordKey(source, identifier);
    const held = this.#held(key);
    if (!held || held.withdrawn) return 'unchanged';
    const lineage = { revision: newRevision(), ancestors: [] };
    const item: Item = { id: identifier, lineage, withdrawn: true, type: held.type };
    this.#indexer.write(this.#write(held.id, { key, source, local: 0, work: 0, item }, now), false);
    this.#database.run('DELETE FROM originals WHERE record = ?', held.id);
    return 'removed';
  }

  #write(
    heldId: number | undefined,
    row: Pick<Entry, 'key' | 'source' | 'local' | 'work' | 'item'>,
    now: Seconds,
  ): Indexed {
    const { key, source, local, item } = row;
    // Two records that one source keeps apart stay apart, even with one DOI.
    const twin =
      'SELECT 1 FROM records WHERE work = ? AND NOT withdrawn AND +source = ? AND key != ?';
    const work = this.#database.get(twin, row.work, source, key) ? workNumber(key) : row.work;
    const values = [
      Number(item.withdrawn),
      typeOf(item),
      work,
      item.lineage.revision,
      now,
      JSON.stringify(item),
    ];
    const columns = 'change, withdrawn, type, work, revision, datestamp, item';
    if (heldId === undefined) {
      const id = this.#database.insert(
        `INSERT INTO records (${columns}, added, key, source, identifier, local)
         VALUES (${NEXT_CHANGE}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...values,
        now,
        key,
        source,
        item.id,
        local,
      );
      return { ...row, id, work };
    }
    this.#database.run(
      `UPDATE records SET (${columns}) = (${NEXT_CHANGE}, ?, ?, ?, ?, ?, ?) WHERE id = ?`,
      ...values,
      heldId,
    );
    return { ...row, id: heldId, work };
  }
}
