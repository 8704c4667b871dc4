import { hash } from 'node:crypto';
import * as v from 'valibot';
import type { Store } from '../../core/archivelet/store.ts';
import { traceOf, tracesIn } from '../../core/archivelet/traces.ts';
import { newRecordId, RecordIdSchema } from '../../core/record.ts';
import type { Known } from './ledger.ts';

/** What an entry can be recognised by. */
export type Traits = Pick<Known, 'id' | 'name' | 'lone' | 'inode' | 'title' | 'hashes'>;

/** A `urn:uuid:` is the record's own identifier, and any other id stands for one. */
export function recordIdFor(id: string | undefined): string {
  if (id === undefined) return newRecordId();
  if (v.is(RecordIdSchema, id.toLowerCase())) return id.toLowerCase();
  const uuid = hash('sha256', `kepler-folder-id-1 ${id}`).replace(
    /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
    '$1-$2-8$3-8$4-$5',
  );
  return `urn:uuid:${uuid}`;
}

const content = ({ hashes }: Traits): string => hashes.toSorted().join();

/** The surest sign first. A copy has the content of its original, which the inode has claimed by then. */
const SIGNS: ((traits: Traits) => string | undefined | false)[] = [
  ({ id, inode }) => id && inode && `${id} ${inode}`,
  ({ id, name }) => id && `${id} ${name}`,
  ({ id }) => id,
  ({ inode }) => inode,
  (traits) => `${traits.name} ${content(traits) || traits.title}`,
];

/** Whether an entry under a row's name is a revision of it, and not another work in its place. */
function mayFollow(entry: Traits, row: Traits): boolean {
  if (entry.lone || entry.title === '' || entry.title === row.title) return true;
  return row.hashes.length === 0 || row.hashes.some((sha256) => entry.hashes.includes(sha256));
}

/** Pairs entries with what the ledger knows of them. Each row goes to one entry at most. */
export function recognise<T extends Traits>(
  store: Store,
  entries: T[],
  rows: Known[],
): Map<T, Known> {
  const pairs = new Map<T, Known>();
  const free = new Set(rows);
  const mayBe = ({ id }: T, row: Known): boolean =>
    id === undefined ||
    id === row.id ||
    recordIdFor(id) === row.record ||
    (row.id === undefined && !store.records.has(recordIdFor(id)));
  const pair = (
    signsOfEntry: (entry: T) => unknown[],
    signOfRow: (row: Known) => unknown,
  ): void => {
    const index = new Map<unknown, Known[]>();
    for (const row of free) {
      const sign = signOfRow(row);
      if (sign && !index.get(sign)?.push(row)) index.set(sign, [row]);
    }
    for (const entry of index.size > 0 ? entries.filter((each) => !pairs.has(each)) : []) {
      const candidates = signsOfEntry(entry).flatMap((sign) => index.get(sign) ?? []);
      const row = candidates.find((each) => free.has(each) && mayBe(entry, each));
      if (row && free.delete(row)) pairs.set(entry, row);
    }
  };
  const pairBy = (sign: (traits: Traits) => unknown): void => pair((entry) => [sign(entry)], sign);
  const pairByName = (isEligible: (entry: T) => boolean): void => {
    const named = new Map([...free].map((row) => [row.name, row]));
    for (const entry of entries.filter((each) => !pairs.has(each) && isEligible(each))) {
      const row = named.get(entry.name);
      if (row && mayBe(entry, row) && mayFollow(entry, row) && free.delete(row))
        pairs.set(entry, row);
    }
  };
  for (const sign of SIGNS) pairBy(sign);
  // Saving often makes a new inode. The old bytes under another name are then only a copy.
  const contents = new Set([...free].map(content).filter(Boolean));
  pairByName((entry) => entry.hashes.length > 0 && !contents.has(content(entry)));
  pairBy((traits) => `${traits.title} ${content(traits)}`);
  pairBy(content);
  pairByName(() => true);
  pair(
    ({ id }) => [id && recordIdFor(id)],
    ({ record }) => record,
  );
  // A file that was alone, and has been moved into a record's folder.
  pair(
    ({ hashes }) => hashes,
    ({ lone, hashes }) => lone && hashes[0],
  );
  return pairs;
}

/** Gives a function that finds the record which another device has made of a new entry. */
export function twinsIn(store: Store, rows: Known[]): (entry: Traits) => string | undefined {
  const made = new Set(rows.filter(({ adopted }) => !adopted).map(({ record }) => record));
  const taken = new Set(rows.filter(({ lone }) => !lone).map(({ record }) => record));
  const byTrace = new Map<string, string[]>();
  // A paper that was withdrawn and then published as another record is the published one.
  const others = [...store.records.values()]
    .filter(({ id }) => !made.has(id))
    .toSorted((a, b) => Number(a.item.withdrawn) - Number(b.item.withdrawn));
  for (const record of others) {
    for (const trace of tracesIn(record, store.settings.secrets))
      if (!byTrace.get(trace)?.push(record.id)) byTrace.set(trace, [record.id]);
  }
  const having = (...trace: Parameters<typeof traceOf>): string[] =>
    byTrace.get(traceOf(...trace)) ?? [];
  return ({ lone, title, hashes }) => {
    if (byTrace.size === 0) return undefined;
    const sharing = hashes.flatMap((sha256) => having('file', sha256));
    // Several files alone may all be one record's. A folder may merely share a licence text with it.
    if (lone) return sharing[0];
    const [titled, [main]] = [having('title', title), hashes];
    const alike = main ? [...titled, ...having('main', main)] : titled;
    const twin = alike.find((id) => !taken.has(id) && (!main || sharing.includes(id)));
    if (twin) taken.add(twin);
    return twin;
  };
}
