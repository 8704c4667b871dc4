import { setImmediate } from 'node:timers/promises';
import { closedLike } from '../../core/archivelet/embargo.ts';
import { fieldsOf } from '../../core/archivelet/fields.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { Writer } from '../../core/archivelet/writer.ts';
import type { Statement } from '../../core/folder/statement.ts';
import type { Version } from '../../core/record.ts';
import { formatDay, systemClock } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import type { Destinations } from './destinations.ts';
import { reservedDois, withDoiRequest } from './dois.ts';
import { demandOf, type Fresh, planFor, stampFor } from './plan.ts';
import type { Known, Ledger, Said } from './ledger.ts';
import { readDescribed, readLone } from './reading.ts';
import { restrictedIn } from './restricted.ts';
import { type Change, type Order, reviseRecord } from './revising.ts';
import { shortagesOf } from './room.ts';
import { type Entry, faultIn } from './scan.ts';

/** Entries in one transaction. */
const BATCH = 250;

/** What became of one entry in the library. */
export interface Outcome {
  name: string;
  known?: Known;
  change: Change | 'skipped' | 'held back';
  fault?: string;
  notes: string[];
}

export interface PublishDeps extends Pick<Order, 'synced'> {
  store: Store;
  ledger: Ledger;
  destinations: Destinations;
  onProgress: (done: number, all: number) => void;
}

/** An edit that lost to another device's while this one was offline is a clash like any other. */
async function takeConflicts({ store, ledger }: PublishDeps): Promise<void> {
  if (store.drafts.size === 0) return;
  await store.write((writer) => {
    for (const { id, recordId, base, clashes, version } of writer.all('drafts')) {
      const paths = base ? clashes : [...fieldsOf(version).keys()];
      for (const known of [...ledger.known.values()].filter(({ record }) => record === recordId))
        ledger.put({ ...known, clashes: [...known.clashes, ...paths] });
      writer.remove('drafts', id);
    }
  });
}

async function read({ entry, known, adopted }: Fresh, deps: PublishDeps): Promise<Statement> {
  const [file] = entry.files;
  if (entry.recordFile || !file) return readDescribed(entry.recordFile ?? '', entry.files);
  const statement = await readLone(file, deps.store.profile);
  const before = known && deps.ledger.saidBy(known);
  if (!before || !known.described) return adopted ? { ...statement, notes: [] } : statement;
  // A file that is taken out of its record's folder loses neither description nor embargo.
  const alone = { ...before.version, files: statement.version.files };
  const version = closedLike(alone, before.version.files);
  return { ...before, version, notes: [] };
}

function apply(writer: Writer, fresh: Fresh, statement: Statement, deps: PublishDeps): Outcome {
  const { store, ledger, destinations, synced } = deps;
  const { entry, known: before, record: id, adopted, title, hashes } = fresh;
  const { id: givenId, addresses, requestDoi, notes: remarks, ...stated } = statement;
  const base = before && ledger.saidBy(before);
  const notes = [...entry.notes, ...remarks];
  const wanted = destinations.of(addresses, base?.communities ?? [], notes);
  // Only a new record waits for room. An edit may close a file, and a withdrawal frees some.
  const communities = wanted.filter(
    (each) =>
      stated.withdrawn || !destinations.shortages.has(each) || store.publicationsIn(each).has(id),
  );
  if (communities.length === 0) throw new UserError('It waits until the community has room.');
  const now: Said = { ...stated, communities };
  if (!entry.lone) now.version = withDoiRequest(store, id, [base, now], requestDoi);
  const { name, lone, inode } = entry;
  const {
    change,
    said,
    isMerged,
    clashes,
    notes: news,
  } = reviseRecord(store, writer, {
    id,
    base,
    isMerged: base !== undefined && !before?.unmerged,
    now,
    guessed: lone,
    clashes: before?.clashes ?? [],
    synced,
  });
  const isLive = writer.get('records', id)?.item.withdrawn === false;
  const daysOf = ({ embargo, files }: Version): string[] => [
    embargo,
    ...files.map((f) => f.embargo ?? ''),
  ];
  const fromBefore = ['', ...(base ? daysOf(base.version) : [])];
  for (const day of new Set(daysOf(now.version))) {
    if (!fromBefore.includes(day) && day <= formatDay(systemClock()))
      news.push(`Its embargo ended on ${day}, so that closes nothing.`);
  }
  const known: Known = {
    key: before?.key ?? crypto.randomUUID(),
    record: id,
    id: givenId,
    name,
    lone,
    inode,
    // With no stamp it is read again, and goes to the rest once they have room.
    stamp: communities.length < wanted.length ? '' : stampFor(entry, destinations),
    title,
    hashes,
    adopted,
    described: !lone || before?.described === true,
    withdrawn: said.withdrawn,
    ...(!isLive && { waiting: true }),
    ...(!isMerged && { unmerged: true }),
    restricted: restrictedIn(now),
    clashes,
    // A dry run keeps nothing, so without an id a new entry is another record next time.
    dois: destinations.dryRun && !before && !givenId ? [] : reservedDois(store, id, now),
    notes,
  };
  ledger.put(known, said);
  return { name, known, change, notes: [...notes, ...news] };
}

/** Brings the library into line with the folder. A fault in one entry holds up no other. */
export async function publishEntries(entries: Entry[], deps: PublishDeps): Promise<Outcome[]> {
  await takeConflicts(deps);
  const { store, ledger, destinations, synced } = deps;
  const { unchanged, fresh, faults } = planFor(entries, store, ledger, destinations, synced);
  const demands = fresh.map((each) => demandOf(each, store, destinations));
  destinations.shortages = await shortagesOf(store, demands);
  const outcomes = new Map<Entry, Outcome>();
  const hold = ({ entry, known }: Fresh, error: unknown): void => {
    const { name, notes } = entry;
    outcomes.set(entry, { name, known, change: 'held back', fault: faultIn(error), notes });
  };
  for (const [each, fault] of faults) hold(each, new UserError(fault));
  for (const [entry, known] of unchanged)
    outcomes.set(entry, { name: entry.name, known, change: 'unchanged', notes: known.notes });
  for (let start = 0; start < fresh.length; start += BATCH) {
    const statements = new Map<Fresh, Statement>();
    for (const each of fresh.slice(start, start + BATCH)) {
      deps.onProgress(start + statements.size, fresh.length);
      await read(each, deps).then(
        (statement) => statements.set(each, statement),
        (error: unknown) => hold(each, error),
      );
    }
    await store.write((writer) => {
      for (const [each, statement] of statements) {
        try {
          outcomes.set(each.entry, apply(writer, each, statement, deps));
        } catch (error) {
          hold(each, error);
        }
      }
    });
    await setImmediate();
  }
  return entries.map(
    (entry) => outcomes.get(entry) ?? { name: entry.name, change: 'skipped', notes: entry.notes },
  );
}
