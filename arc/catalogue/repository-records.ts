import { isDeepStrictEqual } from 'node:util';
import { type Item, tombstone } from '../../core/record.ts';
import { newRevision } from '../../core/revision.ts';
import type { Seconds } from '../../core/time.ts';
import type { Catalogue } from './catalogue.ts';
import type { Database } from './database.ts';
import type { Datestamps } from './datestamps.ts';
import type { Decisions, Takedown } from './decisions.ts';
import type { CatalogueJournal } from './journal.ts';
import { recordKey } from './keys.ts';
import { type Marked, originMarks } from './marks.ts';
import type { NewRows } from './new-rows.ts';
import type { Original, Originals } from './originals.ts';
import { HIDDEN, itemIn, publicRecord, type RecordRow } from './record.ts';
import type { RecordPlace, RecordWriter } from './record-writer.ts';
import type { Repositories } from './repositories.ts';
import type { WorkGroups } from './work-groups.ts';
import { asUri, type FirstOrigin, originKey } from './works.ts';

/** A repository's record, normalised. Its revision is a hash of what the source sent. */
export interface Imported {
  /** An `Item`, as JSON, which passes between threads in half the time and is stored as it is. */
  json: string;
  revision: string;
  key: string;
  origin: FirstOrigin;
  /** An `Original`, as JSON. */
  original: string;
  /** Only from a harvest, and not for what may be a copy of one of our own records. */
  rows?: NewRows;
}

type Describe = (source: string, id: string, first: FirstOrigin, original: Original) => Imported;

export interface Tally {
  added: number;
  updated: number;
  removed: number;
  unchanged: number;
}

interface RepositoryRecordDeps {
  database: Database;
  journal: CatalogueJournal;
  datestamps: Datestamps;
  catalogue: Catalogue;
  recordWriter: RecordWriter;
  originals: Originals;
  decisions: Decisions;
  repositories: Repositories;
  works: WorkGroups;
  erasures: { any: boolean; has(key: string): boolean; recognises(marks: string[]): boolean };
}

/** Repositories' records. Nobody reviews them, so each has one revision, which lies in its row. */
export class RepositoryRecords {
  readonly #deps: RepositoryRecordDeps;

  constructor(deps: RepositoryRecordDeps) {
    this.#deps = deps;
    // Another community's copy of one of our own records follows that record's title.
    deps.catalogue.on('revised', (origin) =>
      this.#storeAllAgain(deps.works.withOrigin(originKey(origin))),
    );
  }

  /** Takes a repository's records and, as bare identifiers, its deletions, in order. */
  import(source: string, records: (Imported | string)[], alongside?: () => void): Tally {
    const { database, datestamps, decisions, journal, repositories } = this.#deps;
    const tally: Tally = { added: 0, updated: 0, removed: 0, unchanged: 0 };
    database.quickTransaction(() => {
      alongside?.();
      const [now, anyTakedown] = [datestamps.now(), decisions.takedownCount() > 0];
      const anyErasure = this.#deps.erasures.any;
      // The removal of a whole source is one event, however many records it has.
      const removing = repositories.find(source)?.removing;
      for (const record of records) {
        if (typeof record !== 'string') {
          // The removal waits for this harvest, which another process may be running.
          if (removing) throw new Error('This repository is being removed.');
          if (anyErasure && this.#isErased(record)) tally.unchanged++;
          else tally[this.#take(source, record, anyTakedown, now)]++;
          continue;
        }
        const key = recordKey(source, record);
        const removed = this.delete(key);
        if (removed && !removing) journal.note({ type: 'deletion', key });
        tally[removed ? 'removed' : 'unchanged']++;
      }
    });
    return tally;
  }

  /** A deletion of what we never had leaves no tombstone, or two Arcs would trade them for ever. */
  delete(key: string): boolean {
    const { recordWriter, originals } = this.#deps;
    const row = recordWriter.row(key);
    if (!row || itemIn(row).withdrawn) return false;
    const item = tombstone(row.identifier, { revision: newRevision(), ancestors: [] }, row.type);
    this.#store(
      row,
      { ...row, origin: this.#originOf(row) },
      item,
      this.#takedownOf(row) !== undefined,
    );
    originals.delete(row.id);
    return true;
  }

  /**
   * Describes a record anew from its stored elements, and stores it if that changes anything. False if
   * what is stored cannot be read. It needs a transaction.
   */
  reread(key: string, describe: Describe): boolean {
    const { recordWriter, originals } = this.#deps;
    const row = recordWriter.row(key);
    if (!row) return true;
    let before: Item, record: Imported;
    try {
      before = itemIn(row);
      if (before.withdrawn) return true;
      const original = originals.whole(row.id, before.content.metadata.abstract);
      if (!original) return true;
      record = describe(row.source, row.identifier, this.#originOf(row), original);
    } catch {
      return false;
    }
    const [item, { origin }] = [JSON.parse(record.json) as Item, record];
    const isHidden = HIDDEN[row.hidden] !== undefined;
    // A takedown knows the copies of a record by their title.
    if (isHidden && !item.withdrawn) item.content.metadata.title = before.content.metadata.title;
    if (isDeepStrictEqual(item, before)) return true;
    this.#store(row, { ...row, origin }, item, isHidden);
    originals.put(row.id, record.original, false);
    return true;
  }

  /** For the administrator: the record even if it is taken down, what it is known by, and that takedown. */
  find(key: string): ({ source: string; item: Item; takedown?: Takedown } & Marked) | undefined {
    const row = this.#deps.recordWriter.row(key);
    if (!row || row.local || HIDDEN[row.hidden] === 'erased') return undefined;
    const [item, first] = [itemIn(row), this.#originOf(row)];
    const marked = { marks: originMarks(first, item), origin: originKey(first) };
    return { source: row.source, item, ...marked, takedown: this.#takedownOf(row) };
  }

  /**
   * Brings into line the records that a takedown of this key, or its undoing, may concern. Its `origin`
   * finds the copies where a restored catalogue lacks the record itself.
   */
  refresh(key: string, origin?: number): void {
    const { recordWriter, works } = this.#deps;
    this.#storeAllAgain([
      key,
      ...this.#possibleCopies(key),
      ...(origin === undefined ? [] : works.withOrigin(origin)),
      ...recordWriter.repositoryKeys('taken-down'),
    ]);
  }

  /** The keys of the copies of these records, which have one of their marks. `own` are their identifiers here. */
  marked(keys: string[], own: string[], marks: ReadonlySet<string>): string[] {
    const { recordWriter, works } = this.#deps;
    const candidates = new Set([
      ...keys.flatMap((key) => this.#possibleCopies(key)),
      ...own.flatMap((identifier) => works.withOrigin(originKey({ identifier }))),
      ...recordWriter.repositoryKeys('taken-down'),
    ]);
    return [...candidates].filter((key) => this.find(key)?.marks.some((mark) => marks.has(mark)));
  }

  /** `Catalogue.derive` for a repository's record. It also meets a takedown or erasure that missed this copy. */
  derive(key: string): void {
    const { recordWriter, catalogue, decisions, erasures } = this.#deps;
    const row = recordWriter.row(key);
    if (!row) return;
    const origin = this.#originOf(row);
    catalogue.derive(publicRecord(row), origin);
    if (row.hidden) return;
    if (erasures.any && erasures.recognises(originMarks(origin, itemIn(row)))) this.delete(key);
    else if (decisions.takedownCount() > 0 && this.#takedownOf(row)) this.#storeAllAgain([key]);
  }

  #possibleCopies(key: string): string[] {
    const { recordWriter, repositories, works } = this.#deps;
    const named = recordWriter.row(key);
    if (!named) return [];
    return [
      ...works.withOrigin(originKey(this.#originOf(named))),
      // Until an upgraded catalogue has been indexed anew, only their work tells its copies.
      ...recordWriter.repositoryKeys(named),
      ...repositories.all().map(({ id }) => recordKey(id, named.identifier)),
    ];
  }

  #isErased({ key, origin, json }: Imported): boolean {
    const { erasures } = this.#deps;
    return erasures.has(key) || erasures.recognises(originMarks(origin, JSON.parse(json) as Item));
  }

  #storeAllAgain(keys: string[]): void {
    for (const key of new Set(keys)) {
      const row = this.#deps.recordWriter.row(key);
      if (!row || row.local) continue;
      const place = { ...row, origin: this.#originOf(row) };
      this.#store(row, place, itemIn(row), this.#takedownOf(row) !== undefined);
    }
  }

  #take(source: string, record: Imported, anyTakedown: boolean, now: Seconds): keyof Tally {
    const { recordWriter, originals, decisions, catalogue } = this.#deps;
    const { json, revision, key, origin, original, rows } = record;
    const before = recordWriter.row(key);
    if (before?.revision === revision) return 'unchanged';
    let parsed: Item | undefined;
    const item = (): Item => (parsed ??= JSON.parse(json) as Item);
    const takedown =
      anyTakedown &&
      (decisions.takedown(key) ?? decisions.takedownMarked(originMarks(origin, item())));
    const id =
      (!before && !takedown && rows && catalogue.addPrepared(source, record, rows, now)) ||
      this.#store(before, { key, source, origin }, item(), Boolean(takedown), now);
    originals.put(id, original, !before);
    return before && !itemIn(before).withdrawn ? 'updated' : 'added';
  }

  #store(
    before: RecordRow | undefined,
    { key, source, origin }: Omit<RecordPlace, 'local'>,
    item: Item,
    takenDown: boolean,
    now?: Seconds,
  ): number {
    const state = { latest: item, accepted: item, takenDown, blocked: false };
    return (
      this.#deps.catalogue.project(before, { key, source, local: 0, origin }, state, now).id ?? 0
    );
  }

  #originOf({ id, source, identifier }: RecordRow): FirstOrigin {
    const { originals, repositories } = this.#deps;
    const baseUrl = repositories.find(source)?.baseUrl ?? '';
    return originals.provenanceOf(id).at(-1) ?? { baseUrl, identifier: asUri(identifier) };
  }

  #takedownOf(row: RecordRow): Takedown | undefined {
    const { decisions } = this.#deps;
    return (
      decisions.takedown(row.key) ??
      decisions.takedownMarked(originMarks(this.#originOf(row), itemIn(row)))
    );
  }
}
