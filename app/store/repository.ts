import type { Position, Repository, Selection } from '../../core/oai/repository.ts';
import { publicFiles } from '../../core/record.ts';
import type { Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';

/**
 * Moves the archivelet's clock up to the relay's, and stamps every change that was waiting for
 * that. Returns the time to send as `responseDate`, and the state at that moment. The clock never goes back, so whatever is
 * stored after this transaction gets a datestamp that is no earlier.
 */
export async function stamp(
  database: Database,
  relayTime: Seconds,
): Promise<{ now: Seconds; state: string | undefined }> {
  const transaction = database.transaction(['clock', 'records', 'state'], 'readwrite');
  const records = transaction.objectStore('records');
  const [clock = 0, waiting, state] = await Promise.all([
    transaction.objectStore('clock').get('clock'),
    records.index('unstamped').getAll(),
    transaction.objectStore('state').get('state'),
  ]);
  const now = Math.max(clock, relayTime);
  await Promise.all([
    now > clock && transaction.objectStore('clock').put(now, 'clock'),
    ...waiting.map((record) => records.put({ ...record, datestamp: now, unstamped: undefined })),
    transaction.done,
  ]);
  return { now, state };
}

/** Null where the bounds leave nothing, which IndexedDB would take for an error. */
function rangeOf({ from, until, set }: Selection, after?: Position): IDBKeyRange | null {
  const prefix = set === undefined ? [] : [set];
  const lower = [...prefix, ...(after ? [after.datestamp, after.id] : [from ?? -Infinity])];
  // An array sorts after every string, so this lies past all identifiers of the last second.
  const upper = [...prefix, until ?? Infinity, []];
  return indexedDB.cmp(lower, upper) < 0 ? IDBKeyRange.bound(lower, upper, true) : null;
}

function indexFor({ set }: Selection): 'position' | 'setPosition' {
  return set === undefined ? 'position' : 'setPosition';
}

export function repositoryOf(database: Database): Repository {
  return {
    async describe() {
      const identity = await database.get('identity', 'identity');
      if (!identity) throw new Error('This browser has no archivelet');
      const [first] = await database.getAllFromIndex('records', 'position', null, 1);
      const earliestDatestamp = first?.datestamp ?? (await database.get('clock', 'clock')) ?? 0;
      return { name: identity.name, adminEmail: identity.email, earliestDatestamp };
    },
    item: (id) => database.get('records', id),
    async items(selection, after, limit) {
      const range = rangeOf(selection, after);
      return range ? database.getAllFromIndex('records', indexFor(selection), range, limit) : [];
    },
    async count(selection) {
      const range = rangeOf(selection);
      return range ? database.countFromIndex('records', indexFor(selection), range) : 0;
    },
  };
}

/** The bytes, if a published record offers them under that name. Knowing the hash is not enough. */
export async function publishedFile(
  database: Database,
  sha256: string,
  name: string,
): Promise<Blob | undefined> {
  const records = await database.getAllFromIndex('records', 'publicHashes', sha256);
  const files = records.flatMap(({ item }) => publicFiles(item));
  const offered = files.some((file) => file.sha256 === sha256 && file.name === name);
  return offered ? database.get('files', sha256) : undefined;
}
