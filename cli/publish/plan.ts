import { contentOf } from '../../core/archivelet/library.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { Statement } from '../../core/folder/statement.ts';
import { UserError } from '../../core/user-error.ts';
import type { Destinations } from './destinations.ts';
import { recognise, recordIdFor, type Traits, twinsIn } from './identify.ts';
import type { Known, Ledger } from './ledger.ts';
import { readDescribed } from './reading.ts';
import { restrictedIn, restrictedInLibrary } from './restricted.ts';
import { copiesOf, type Demand } from './room.ts';
import { type Entry, faultIn } from './scan.ts';

/** An entry that is new or has changed, with the record that it is. */
export interface Fresh extends Traits {
  entry: Entry;
  known?: Known;
  record: string;
  adopted: boolean;
  /** What its record.json says that bears on the room it takes. */
  asks?: Pick<Statement, 'withdrawn' | 'addresses' | 'caching'> & Pick<Demand, 'copies'>;
}

export interface Plan {
  unchanged: Map<Entry, Known>;
  fresh: Fresh[];
  faults: Map<Fresh, string>;
}

export function stampFor({ stamp }: Entry, destinations: Destinations): string {
  return `${stamp} ${destinations.stamp}`;
}

/** Gives the hashes of the files that are not for everyone, and keeps none of the description. */
function sketch(fresh: Fresh): string[] {
  const { recordFile, files } = fresh.entry;
  if (!recordFile) return [];
  const statement = readDescribed(recordFile, files);
  fresh.id = statement.id;
  fresh.title = statement.version.metadata.title;
  fresh.hashes = statement.version.files.map(({ sha256 }) => sha256);
  const { version, earlier, withdrawn, addresses, caching } = statement;
  fresh.asks = {
    withdrawn,
    addresses,
    caching,
    copies: copiesOf([...earlier, version], caching ?? 'copy'),
  };
  return restrictedIn(statement);
}

/** An entry whose communities are faulty asks for nothing, and is held back when it is applied. */
export function demandOf(fresh: Fresh, store: Store, destinations: Destinations): Demand {
  const { record, entry, asks } = fresh;
  const before = store.records.get(record);
  let communities: string[] = [];
  try {
    if (!asks?.withdrawn)
      communities = destinations.of(asks?.addresses, before?.communities ?? [], []);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return { record, communities, caching: asks?.caching, copies: asks?.copies ?? entry.files };
}

/** Finds out which entries have changed, and which record each of those is. */
export function planFor(
  entries: Entry[],
  store: Store,
  ledger: Ledger,
  destinations: Destinations,
  synced: ReadonlySet<string>,
): Plan {
  const rows = [...ledger.known.values()];
  const byStamp = new Map(rows.map((row) => [`${row.name} ${row.inode} ${row.stamp}`, row]));
  const plan: Plan = { unchanged: new Map(), fresh: [], faults: new Map() };
  const restricted = new Map<string, string>();
  const changed: Fresh[] = [];
  for (const entry of entries.filter(({ skipped }) => !skipped)) {
    const { name, lone, inode, files, fault } = entry;
    const row = byStamp.get(`${name} ${inode} ${stampFor(entry, destinations)}`);
    const isDue = row?.waiting && store.records.get(row.record)?.item.withdrawn === false;
    if (row?.clashes.length === 0 && !fault && !isDue) {
      plan.unchanged.set(entry, row);
      for (const sha256 of row.restricted) restricted.set(sha256, name);
      continue;
    }
    const hashes = files.map(({ sha256 }) => sha256);
    const fresh = { entry, name, lone, inode, title: '', hashes, record: '', adopted: false };
    // One with a fault still claims its record, or a copy of it would take that over.
    changed.push(fresh);
    try {
      if (fault) throw new UserError(fault);
      for (const sha256 of sketch(fresh)) restricted.set(sha256, name);
    } catch (error) {
      plan.faults.set(fresh, faultIn(error));
      for (const sha256 of hashes) restricted.set(sha256, name);
    }
  }
  if (changed.length === 0) return plan;

  const settled = new Set(plan.unchanged.values());
  const pairs = recognise(
    store,
    changed,
    rows.filter((row) => !settled.has(row)),
  );
  const owners = new Map<string | undefined, string>();
  for (const [{ name }, { id, record, lone }] of [...plan.unchanged, ...pairs]) {
    if (!lone) owners.set(record, name);
    if (id !== undefined) owners.set(recordIdFor(id), name);
  }
  const twinOf = twinsIn(store, rows);
  const unheard = store.memberships.find(({ id, behind }) => behind && !synced.has(id));
  let titles: Map<string, string> | undefined;
  /** What restricts the bytes that a file alone would newly publish. */
  const restricterOf = ({ hashes: [sha256 = ''], known, record }: Fresh): string | undefined => {
    const { files = [] } = contentOf(store.records.get(record)) ?? {};
    if (known?.hashes.includes(sha256) || files.some((file) => file.sha256 === sha256))
      return undefined;
    const title = (titles ??= restrictedInLibrary(store, rows)).get(sha256);
    return restricted.get(sha256) ?? (title === undefined ? undefined : `The record "${title}"`);
  };
  const place = (fresh: Fresh): string | undefined => {
    const { id, name, known, lone } = fresh;
    const named = id === undefined ? undefined : recordIdFor(id);
    const owner = owners.get(named) ?? name;
    if (owner !== name) return `record.json, id: ${owner} has the same id.`;
    if (named) owners.set(named, name);
    const elsewhere = named && store.records.has(named) ? named : undefined;
    const twin = known ? undefined : (elsewhere ?? twinOf(fresh));
    fresh.record = known?.record ?? twin ?? recordIdFor(id);
    fresh.adopted = known?.adopted ?? twin !== undefined;
    if (twin) return undefined;
    const other = lone && restricterOf(fresh);
    if (other) return `${other} has the same file, and does not publish it openly.`;
    if (!known && unheard && !destinations.dryRun)
      return `It waits until ${unheard.origin} has said what this archivelet has published there.`;
    return undefined;
  };
  for (const fresh of changed) {
    fresh.known = pairs.get(fresh);
    const fault = plan.faults.get(fresh) ?? place(fresh);
    if (fault) plan.faults.set(fresh, fault);
    else plan.fresh.push(fresh);
  }
  return plan;
}
