import { offers } from '../../core/archivelet/publications.ts';
import { keyIn, type Membership } from '../../core/archivelet/tables.ts';
import { upgradePublication } from '../../core/archivelet/upgrade.ts';
import { NO_CONTACT } from '../../core/community.ts';
import type { Position, Repository, Selection } from '../../core/oai/repository.ts';
import type { AskedFile } from '../../core/tunnel/events.ts';
import type { Database } from './database.ts';

/** Null where the bounds leave nothing, which IndexedDB would take for an error. */
function rangeOf(
  community: string,
  { from, until, set }: Selection,
  after?: Position,
): IDBKeyRange | null {
  const prefix = set === undefined ? [community] : [community, set];
  const lower = [...prefix, ...(after ? [after.datestamp, after.id] : [from ?? -Infinity])];
  // An array sorts after every string, so this lies past all identifiers of the last second.
  const upper = [...prefix, until ?? Infinity, []];
  return indexedDB.cmp(lower, upper) < 0 ? IDBKeyRange.bound(lower, upper, true) : null;
}

/** Identifiers are URIs, so all of them sort below the last character. */
function keysIn(community: string): IDBKeyRange {
  return IDBKeyRange.bound(keyIn(community, ''), keyIn(community, '\uffff'));
}

function indexFor({ set }: Selection): 'position' | 'setPosition' {
  return set === undefined ? 'position' : 'setPosition';
}

/**
 * One community's publications, read by index so that a service worker that has just woken loads
 * no library. It never gives the author's email address. A relayed request brings the community's.
 */
export function repositoryOf(
  database: Database,
  { id: community, identity }: Membership,
): Repository {
  const items: Repository['items'] = async (selection, after, limit) => {
    const range = rangeOf(community, selection, after);
    if (!range) return [];
    const stored = await database.getAllFromIndex(
      'publications',
      indexFor(selection),
      range,
      limit,
    );
    return stored.map(upgradePublication);
  };
  return {
    items,
    async describe() {
      const [first] = await items({}, undefined, 1);
      const earliestDatestamp =
        first?.datestamp ?? (await database.get('endpoints', community))?.clock ?? 0;
      return { name: identity.name, adminEmail: NO_CONTACT, earliestDatestamp };
    },
    async item(id) {
      const stored = await database.get('publications', keyIn(community, id));
      return stored && upgradePublication(stored);
    },
    async count(selection) {
      const { from, until, set } = selection;
      // Six times as quick in Chromium, which checks each entry of an index against its row.
      if ((from ?? until ?? set) === undefined)
        return database.count('publications', keysIn(community));
      const range = rangeOf(community, selection);
      return range ? database.countFromIndex('publications', indexFor(selection), range) : 0;
    },
  };
}

/** The bytes, if a record offers them to that community under that name. */
export async function publishedFile(
  database: Database,
  community: string,
  asked: AskedFile,
): Promise<Blob | undefined> {
  const { sha256 } = asked;
  const offered = (await database.getAllFromIndex('publications', 'files', sha256)).some(
    (stored) => stored.community === community && offers(upgradePublication(stored), asked),
  );
  return offered ? database.get('files', sha256) : undefined;
}
