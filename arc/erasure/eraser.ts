import { aliasOf, isBlanked } from '../../core/storage/erasure.ts';
import { tombstone, typeOf } from '../../core/record.ts';
import { newRevision } from '../../core/revision.ts';
import type { Clock, Seconds } from '../../core/time.ts';
import { tokenHash } from '../../core/tunnel/rules.ts';
import type { Copies } from '../cache/copies.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Database } from '../catalogue/database.ts';
import type { ArchiveletErasure, CatalogueJournal, RecordErasure } from '../catalogue/journal.ts';
import type { Claims } from '../catalogue/claims.ts';
import { recordKey } from '../catalogue/keys.ts';
import type { RecordWriter } from '../catalogue/record-writer.ts';
import type { Sources } from '../catalogue/sources.ts';
import { UNSPACED } from '../catalogue/words.ts';
import { type Erasures, namedArchivelets } from '../catalogue/erasures.ts';
import { filesOf, marksOf, type ReachDeps, reachOf } from './reach.ts';
import { LOOSE_TEXTS, type Scope, statementsFor } from './tables.ts';

const RECORDS_PER_COMMIT = 50;

interface EraserDeps extends ReachDeps {
  claims: Claims;
  database: Database;
  journal: CatalogueJournal;
  catalogue: Catalogue;
  recordWriter: RecordWriter;
  sources: Sources;
  copies: Copies;
  erasures: Erasures;
  clock: Clock;
}

/** As whole words, so that the name Li is not found in "link". */
function hasWords(text: string, words: string): boolean {
  if (UNSPACED.test(words)) return text.replaceAll(' ', '').includes(words.replaceAll(' ', ''));
  const spaced = (each: string): string =>
    ` ${each
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  return spaced(text).includes(spaced(words));
}

/** Erases rows for good, and journals that. `Purge` then clears what is left outside the rows. */
export class Eraser {
  readonly #deps: EraserDeps;

  constructor(deps: EraserDeps) {
    this.#deps = deps;
  }

  /** With `spare`, a file that another record has is left to that one, and is not refused. */
  eraseRecord(key: string, spare: boolean): void {
    this.#deps.database.transaction(() => this.#erase([key], spare));
  }

  /** Shuts the archivelet out, and leaves its records to `steps`. `contact` is its name and address. */
  beginArchivelet(id: string, spare: boolean, contact: string[]): void {
    const { database, journal, sources } = this.#deps;
    const mentions = database
      .column<string>(LOOSE_TEXTS)
      .filter((text) => contact.some((each) => each && hasWords(text, each)))
      .map(tokenHash);
    const event: ArchiveletErasure = {
      type: 'archivelet-erasure',
      alias: aliasOf(id),
      spare,
      mentions,
    };
    database.transaction(() => {
      journal.note(event);
      this.applyArchivelet(event, id);
      this.#deps.catalogue.announceShutOut(id);
    });
    sources.forget(id);
  }

  /** Erases the archivelets that were begun, one commit a step. After a crash it simply runs again. */
  *steps(): Generator<void> {
    const { database, erasures, submissions, sources } = this.#deps;
    for (let next; (next = erasures.unfinished()); yield) {
      const { source, spare } = next;
      database.transaction(() => {
        const keys = submissions.keysOf(source).slice(0, RECORDS_PER_COMMIT);
        if (keys.length > 0) return this.#erase(keys, spare === 1, source);
        const alias = aliasOf(source);
        for (const { sha256 } of this.#deps.copies.of(source)) this.#dropCopy(source, sha256);
        sources.ensure(alias, 'erased');
        this.#run('archivelet', { source, alias });
        erasures.addArchivelet(alias, null, spare === 1);
        erasures.requestSteps();
      });
    }
  }

  /** It needs a transaction. A replay finds the id by its alias. */
  applyArchivelet({ alias, spare, mentions }: ArchiveletErasure, given?: string): void {
    const { database, erasures } = this.#deps;
    const id = given ?? namedArchivelets(database).find((one) => aliasOf(one) === alias);
    for (const text of database.column<string>(LOOSE_TEXTS))
      if (mentions.includes(tokenHash(text))) this.#run('person', { text });
    erasures.addArchivelet(alias, id ?? null, spare);
    erasures.requestSteps();
  }

  /** It needs a transaction, can be repeated, and leaves a tombstone also where a backup had no record. */
  apply(event: RecordErasure, time: Seconds): void {
    const { erasures, recordWriter, submissions, catalogue, copies } = this.#deps;
    const { key, identifier, documentType, tab } = event;
    const row = recordWriter.row(key);
    const source = row?.source ?? submissions.find(key)?.source ?? this.#sourceFor(event);
    // A backup may have files and a title that the record had lost by the time of its erasure.
    const files = filesOf(this.#deps, key);
    const marks = erasures.has(key) ? [] : marksOf(this.#deps, key);
    erasures.add(key, [...event.marks, ...marks], time);
    for (const sha256 of event.refused) erasures.addFile(sha256, true);
    const item = tombstone(identifier, { revision: newRevision(), ancestors: [] }, documentType);
    const { id } = catalogue.project(
      row,
      { key, source, local: tab ? 1 : 0, origin: { baseUrl: '', identifier } },
      { latest: item, accepted: item, erased: true, takenDown: false, blocked: false },
    );
    this.#run('record', { key, id, source, identifier: row?.identifier ?? identifier });
    if (tab && recordKey(source, identifier) === key)
      erasures.turnAway(source, identifier, tab.revision, tab.published);
    for (const sha256 of files) this.#dropCopy(source, sha256);
    for (const sha256 of event.refused)
      for (const holder of copies.holders(sha256)) copies.delete(holder, sha256);
    erasures.requestSteps();
  }

  /** Takes refused files out of the other records that have them. It needs a transaction. */
  followRefusals(events: RecordErasure[]): void {
    const { catalogue, submissions } = this.#deps;
    const others = submissions.naming(events.flatMap(({ refused }) => refused));
    catalogue.refresh(others.map(({ key }) => key));
  }

  #erase(keys: string[], spare: boolean, archivelet?: string): void {
    const { journal, clock } = this.#deps;
    const { sharing, copies } = reachOf(this.#deps, keys, archivelet);
    const spared = new Set(spare ? sharing.map(({ sha256 }) => sha256) : []);
    const events = [...keys, ...copies].flatMap((key) => this.#eventOf(key, spared) ?? []);
    for (const event of events) {
      journal.note(event.source === archivelet ? { ...event, source: aliasOf(archivelet) } : event);
      this.apply(event, clock());
    }
    this.followRefusals(events);
  }

  #eventOf(key: string, spared: ReadonlySet<string>): RecordErasure | undefined {
    const { submissions, recordWriter } = this.#deps;
    const [row, submission] = [recordWriter.row(key), submissions.find(key)];
    const item = submission?.latest.item;
    const [source, documentType] = [
      (row ?? submission)?.source,
      row?.type ?? (item && typeOf(item)),
    ];
    if (!source || !documentType) return undefined;
    return {
      type: 'erasure',
      key,
      source,
      identifier: item?.id ?? '',
      documentType,
      marks: marksOf(this.#deps, key),
      refused: filesOf(this.#deps, key).filter((sha256) => !spared.has(sha256)),
      ...(item && { tab: { revision: item.lineage.revision, published: !item.withdrawn } }),
    };
  }

  /** For a record that a backup lacks, perhaps with its source. */
  #sourceFor({ key, source, identifier, tab }: RecordErasure): string {
    const id = isBlanked(source) ? aliasOf('') : source;
    const isAlias = recordKey(source, identifier) !== key;
    this.#deps.sources.ensure(id, !tab ? 'repository' : isAlias ? 'erased' : 'archivelet');
    return id;
  }

  #dropCopy(source: string, sha256: string): void {
    const { copies, claims, erasures } = this.#deps;
    const copy = copies.find(source, sha256);
    if (copy && !claims.isClaimed(copy)) copies.delete(source, sha256);
    erasures.addFile(sha256, false);
  }

  #run(scope: Scope, values: object): void {
    for (const sql of statementsFor(scope)) this.#deps.database.run(sql, values);
  }
}
