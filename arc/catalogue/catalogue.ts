import { EventEmitter } from 'node:events';
import type { FileEntry, Item } from '../../core/record.ts';
import type { Seconds } from '../../core/time.ts';
import type { Calendar } from './calendar.ts';
import type { Claims, SourceFile } from './claims.ts';
import type { Corrections } from './corrections.ts';
import type { Database } from './database.ts';
import type { Datestamps } from './datestamps.ts';
import type { Decisions } from './decisions.ts';
import type { CatalogueJournal } from './journal.ts';
import { recordKey } from './keys.ts';
import type { IndexRows, NewRows } from './new-rows.ts';
import { HIDDEN, type PublicRecord, type RecordRow } from './record.ts';
import type { RecordCounts } from './record-counts.ts';
import { eventOf } from './record-event.ts';
import type { RecordPlace, RecordWriter } from './record-writer.ts';
import type { Records } from './records.ts';
import type { Restriction } from './restriction.ts';
import type { Submission, Submissions } from './submissions.ts';
import { type RecordState, type Visibility, visibilityOf } from './visibility.ts';
import type { WorkGroups } from './work-groups.ts';
import type { FirstOrigin } from './works.ts';

/** The embedded search index, which is written in the catalogue's own transactions. */
export interface RecordIndex {
  write(record: PublicRecord, isNew: boolean): void;
  add(record: Pick<RecordRow, 'id' | 'change'>, rows: IndexRows): void;
  /** Enough when only a copy has come or gone. */
  writeFacets(record: PublicRecord): void;
}

interface CatalogueDeps {
  database: Database;
  journal: CatalogueJournal;
  datestamps: Datestamps;
  calendar: Calendar;
  records: Records;
  recordWriter: RecordWriter;
  recordCounts: RecordCounts;
  submissions: Submissions;
  decisions: Decisions;
  corrections: Corrections;
  claims: Claims;
  index: RecordIndex;
  addressClaims: { follow(submission: Submission): void };
  works: WorkGroups;
  dois: { registered(key: string): string | undefined };
  erasures: { refusedIn(item: Item | undefined): FileEntry[] };
  /** The ids of the own fields that readers may see. */
  ownFields: () => readonly string[];
}

interface CatalogueEvents {
  /** The change number has risen. */
  changed: [];
  /** These records of an archivelet may have changed. Its tab should read their receipts. */
  submissions: [source: string, identifiers: string[]];
  /** An archivelet has been blocked or erased. That concerns also records which a restore has yet to bring back. */
  'shut-out': [source: string];
  /** Within the transaction: what readers get of an archivelet's record has changed. */
  revised: [origin: FirstOrigin];
  /** An author's revision has ended a claim on each of these files. */
  unclaimed: [source: string, hashes: string[]];
}

interface News {
  source: string;
  identifier: string;
  unclaimed: string[];
}

function localOrigin(identifier: string): FirstOrigin {
  return { baseUrl: '', identifier };
}

/**
 * The one writer of what follows from revisions and decisions: what readers get, which copies are
 * kept, and the embedded index. It decides nothing itself, and asks `visibilityOf`.
 */
export class Catalogue extends EventEmitter<CatalogueEvents> {
  readonly #deps: CatalogueDeps;

  constructor(deps: CatalogueDeps) {
    super();
    this.#deps = deps;
  }

  /** Stores and journals how an archivelet's record now stands. */
  put(submission: Submission, restriction: Restriction | undefined): void {
    const { database, submissions, journal, claims } = this.#deps;
    database.transaction(() => {
      submissions.put(submission);
      submissions.restrict(submission.key, restriction);
      this.#deps.addressClaims.follow(submission);
      const { item } = this.#follow(submission, restriction);
      const event = eventOf(submission, restriction, item);
      journal.note(event);
      // Arc may have had the bytes since before they were closed.
      if (event.type === 'record' && event.entrusted)
        for (const copy of claims.heldCopies(event.source, event.identifier)) this.noteCopy(copy);
    });
  }

  /** Journals the copy of a held file, so that a restore knows its bytes. It needs a transaction. */
  noteCopy({ source, sha256, size }: SourceFile): void {
    const copy = { source, sha256, size };
    if (this.#deps.claims.isHeld(copy)) this.#deps.journal.note({ type: 'held-copy', ...copy });
  }

  /** Opens the held files whose day has come. A day that proves to have been ahead is taken back. */
  turnTo(day: string): void {
    const { database, calendar, claims, journal } = this.#deps;
    if (day === calendar.today) return;
    database.transaction(() => {
      const due = day > calendar.today ? claims.holding('0', day) : claims.holding('', '');
      calendar.set(day);
      this.refresh(due.map(({ source, identifier }) => recordKey(source, identifier)));
      if (due.length > 0) journal.note({ type: 'opening', day });
    });
  }

  /** Lets an archivelet's held files open by their days again, after a restore has put those in doubt. */
  confirmDays(source: string): void {
    const { database, calendar, submissions } = this.#deps;
    if (!calendar.doubts(source)) return;
    database.transaction(() => {
      calendar.confirm(source);
      this.refresh(submissions.keysOf(source));
    });
  }

  /** Brings archivelets' records into line with a new takedown, block, profile or DOI. */
  refresh(keys: string[]): void {
    const { database, submissions } = this.#deps;
    database.transaction(() => {
      for (const key of keys) {
        const submission = submissions.find(key);
        if (submission) this.#follow(submission, submissions.restriction(key));
      }
    });
  }

  /** Stores what `visibilityOf` says of a record of any source. It needs a transaction. */
  project(
    before: RecordRow | undefined,
    place: RecordPlace,
    state: RecordState,
    now = this.#deps.datestamps.now(),
  ): Visibility & { id: number | undefined } {
    const { database, recordWriter, records, claims, index, ownFields } = this.#deps;
    if (before && HIDDEN[before.hidden] === 'erased')
      return { id: before.id, item: undefined, hidden: 'erased', citation: undefined, claims: [] };
    const visibility = visibilityOf(state, place.local ? ownFields() : []);
    const { item } = visibility;
    const changed = item && recordWriter.write(before, place, { ...visibility, item }, now);
    const id = changed?.id ?? before?.id;
    if (place.local) {
      const [source, identifier] = [place.source, state.latest.id];
      const unclaimed = claims.replace(source, identifier, id, visibility.claims);
      database.onCommit('after', this.#announce, { source, identifier, unclaimed });
    }
    if (changed) {
      index.write(this.#regroup(changed, place.origin, !before), !before);
      if (!before) database.onCommit('before', this.#deps.recordCounts.countNew, null);
      database.onCommit('after', this.#announceChange, null);
      if (place.local) this.emit('revised', place.origin);
    } else if (before) {
      // Its claims may have changed, or the record that it is a copy of.
      for (const record of records.listed([before.id])) {
        const grouped = this.#regroup(record, place.origin);
        if (place.local || grouped !== record) index.writeFacets(grouped);
      }
    }
    return Object.assign({ id }, visibility);
  }

  /**
   * `project` for a repository's new record that no decision is about, from rows that are ready. It gives
   * the id, or stores nothing if another record may be the same paper.
   */
  addPrepared(
    source: string,
    record: Parameters<RecordWriter['add']>[1],
    rows: NewRows,
    now: Seconds,
  ): number | undefined {
    const { database, recordWriter, recordCounts, works, index } = this.#deps;
    const [, , , keys, indexRows] = rows;
    if (works.sharesAnyKey(keys)) return undefined;
    const added = recordWriter.add(source, record, rows, now);
    works.storeKeys(added.id, keys);
    index.add(added, indexRows);
    database.onCommit('before', recordCounts.countNew, null);
    database.onCommit('after', this.#announceChange, null);
    return added.id;
  }

  /** It needs the transaction that blocks or erases the archivelet. */
  announceShutOut(source: string): void {
    this.#deps.database.onCommit('after', () => this.emit('shut-out', source), null);
  }

  /** Has a tab read a record's receipt again, though nothing was stored. */
  remind(source: string, identifier: string): void {
    this.#deps.database.onCommit('after', this.#announce, { source, identifier, unclaimed: [] });
  }

  /** Indexes again the records that offer a file, after its copy or also its text came or went. */
  reindex(source: string, sha256: string, what: 'copy' | 'text'): void {
    const { database, records, recordWriter, claims, index } = this.#deps;
    database.transaction(() => {
      for (const id of claims.recordsOffering(source, sha256)) {
        // Read one by one, since regrouping one record may change the work of the next.
        const [offering] = records.listed([id]);
        if (!offering) continue;
        const record = this.#regroup(offering, localOrigin(offering.identifier));
        if (what === 'copy') index.writeFacets(record);
        else {
          recordWriter.touch(record.id);
          index.write(record, false);
          database.onCommit('after', this.#announceChange, null);
        }
      }
    });
  }

  /** Writes anew all that is derived from a record for search: its work, words, facets and authors. */
  derive(record: PublicRecord, origin = localOrigin(record.identifier)): void {
    this.#deps.index.write(this.#regroup(record, origin), false);
  }

  /** Gives the record with the work that it now has, and indexes the others whose work has changed. */
  #regroup(record: PublicRecord, origin: FirstOrigin, isNew = false): PublicRecord {
    const { works, index } = this.#deps;
    const moved = works.regroup(record, origin, isNew);
    for (const other of moved) if (other.id !== record.id) index.writeFacets(other);
    return moved.find(({ id }) => id === record.id) ?? record;
  }

  #follow(submission: Submission, restriction: Restriction | undefined): Visibility {
    const { recordWriter, decisions, calendar } = this.#deps;
    const { key, source, latest, accepted, status, citation } = submission;
    return this.project(
      recordWriter.row(key),
      { key, source, local: 1, origin: localOrigin(latest.item.id) },
      {
        latest: latest.item,
        accepted: accepted?.item,
        status,
        restriction,
        citation,
        corrections: this.#deps.corrections.of(key),
        doi: this.#deps.dois.registered(key),
        takenDown: decisions.takedown(key) !== undefined,
        blocked: decisions.blockOf(source) !== undefined,
        erasedFiles: [latest, accepted].flatMap((each) =>
          this.#deps.erasures.refusedIn(each?.item).map(({ sha256 }) => sha256),
        ),
        today: calendar.todayFor(source),
      },
    );
  }

  readonly #announceChange = (): void => void this.emit('changed');

  readonly #announce = (news: News[]): void => {
    for (const source of new Set(news.map((each) => each.source))) {
      const own = news.filter((each) => each.source === source);
      this.emit('unclaimed', source, [...new Set(own.flatMap(({ unclaimed }) => unclaimed))]);
      this.emit('submissions', source, [...new Set(own.map(({ identifier }) => identifier))]);
    }
  };
}
