import { mainFiles } from '../../core/formats/access.ts';
import { embargoOn, type FileEntry } from '../../core/record.ts';
import type { Database } from './database.ts';
import type { WorkKeys } from './new-rows.ts';
import type { ListedRecord, PublicRecord } from './record.ts';
import type { Records } from './records.ts';
import { partitionOf, PARTITIONS } from './partitions.ts';
import { type Linked, shareAuthor, splitIntoWorks } from './work-split.ts';
import { type FirstOrigin, joiningKeys, hasUuid, originKey, ownWork, titleKey } from './works.ts';

/** A key that more records share, such as a journal's DOI on every "Editorial", joins none of them. */
const MOST_HOLDERS = 50;
const HOLDERS = `SELECT record FROM work_keys WHERE key = ? AND joins LIMIT ${MOST_HOLDERS + 1}`;
const COPIES = `SELECT records.key FROM work_keys CROSS JOIN records ON id = record
  WHERE ${partitionOf('record')} IN ${PARTITIONS} AND work_keys.key = ? AND NOT joins AND NOT local`;

interface WorkGroupsDeps {
  database: Database;
  records: Records;
  copies: { serves(record: number, file: FileEntry): boolean };
}

/**
 * Keeps the table `work_keys`, and from it each record's `work`. That follows from the listed
 * records as they now are, and so not from the order in which they came.
 */
export class WorkGroups {
  readonly #deps: WorkGroupsDeps;

  constructor(deps: WorkGroupsDeps) {
    this.#deps = deps;
  }

  /** Takes in a record as it has been stored. Returns those whose work has changed, with the new one. */
  regroup(record: PublicRecord, origin: FirstOrigin, isNew: boolean): PublicRecord[] {
    const { database } = this.#deps;
    const before = isNew ? [] : this.#storedKeys(record.id);
    const keys = record.hidden ? [] : [...new Set(this.#keysOf(record, origin))];
    // Before its own are stored, so that the usual record, which has no twin, costs one look a key.
    const neighbours = [...new Set([...before, ...keys])].flatMap((key) => this.#holders(key));
    if (!isNew) database.run('DELETE FROM work_keys WHERE record = ?', record.id);
    if (!record.hidden) this.storeKeys(record.id, [originKey(origin), ...keys]);

    if (neighbours.every((id) => id === record.id)) return isNew ? [] : this.#assign([record]);
    const moved = record.hidden ? this.#assign([record]) : [];
    const seen = new Set<number>();
    for (const id of [record.id, ...neighbours]) {
      moved.push(...splitIntoWorks(this.#linked(id, seen)).flatMap((work) => this.#assign(work)));
    }
    return moved;
  }

  sharesAnyKey([, ...joining]: WorkKeys): boolean {
    return joining.some((key) => this.#holders(key).length > 0);
  }

  storeKeys(record: number, keys: WorkKeys): void {
    const insert = 'INSERT OR IGNORE INTO work_keys VALUES (?, ?, ?)';
    keys.forEach((key, place) => this.#deps.database.run(insert, record, key, Number(place > 0)));
  }

  /** The keys of the repositories' listed records that have this `originKey`, and so may be copies. */
  withOrigin(origin: number): string[] {
    return this.#deps.database.column(COPIES, origin);
  }

  #keysOf(record: ListedRecord, origin: FirstOrigin): number[] {
    const { id, local, content } = record;
    const retitled = local ? undefined : this.#retitledOriginal(record, origin);
    // It gets this one key, and so cannot join its original to a paper with the other title.
    if (retitled) return joiningKeys({ title: retitled, doi: '', arxivId: '' }, origin, []);
    // Anyone can name a hash, so it counts only once the source has delivered the bytes.
    const hashes = mainFiles(content)
      .filter((file) => !embargoOn(file, content) && this.#deps.copies.serves(id, file))
      .map(({ sha256 }) => sha256);
    return joiningKeys(content.metadata, origin, hashes);
  }

  /** The title of our own record, where this is another community's copy that lacks an edit of it. */
  #retitledOriginal(copy: ListedRecord, origin: FirstOrigin): string | undefined {
    const { database, records } = this.#deps;
    if (!hasUuid(origin)) return undefined;
    const sql = 'SELECT id FROM records WHERE identifier = ? AND local ORDER BY +key';
    const own = records.listed(database.column(sql, origin.identifier));
    const title = titleKey(copy.content.metadata.title);
    if (own.some(({ content }) => titleKey(content.metadata.title) === title)) return undefined;
    return own.find((original) => shareAuthor(original, copy))?.content.metadata.title;
  }

  /** The records that keys lead to from this one, but for those that have been seen. */
  #linked(first: number, seen: Set<number>): Linked[] {
    const found: Linked[] = [];
    const waiting = [first];
    for (const id of waiting) {
      if (seen.has(id)) continue;
      seen.add(id);
      const keys = this.#storedKeys(id).filter((key) => {
        const holders = this.#holders(key);
        return holders.length <= MOST_HOLDERS && waiting.push(...holders);
      });
      const sql = 'SELECT key FROM work_keys WHERE record = ? AND NOT joins';
      const origin = this.#deps.database.number(sql, id);
      for (const record of this.#deps.records.listed([id])) found.push({ record, keys, origin });
    }
    return found;
  }

  #assign(members: PublicRecord[]): PublicRecord[] {
    const work = ownWork(members[0]?.key ?? '');
    const moved = members.filter((record) => record.work !== work);
    for (const { id } of moved) {
      this.#deps.database.run('UPDATE records SET work = ? WHERE id = ?', work, id);
    }
    return moved.map((record) => ({ ...record, work }));
  }

  #storedKeys(record: number): number[] {
    const sql = 'SELECT key FROM work_keys WHERE record = ? AND joins';
    return this.#deps.database.column(sql, record);
  }

  /** Enough of them to tell whether there are too many, and all where there have only just been. */
  #holders(key: number): number[] {
    return this.#deps.database.column(HOLDERS, key);
  }
}
