import { randomBytes } from 'node:crypto';
import type { ReplayReport } from '../../core/storage/journal.ts';
import { NO_END } from '../../core/record.ts';
import type { Clock } from '../../core/time.ts';
import { closeAllSessions } from '../staff/admin-secret.ts';
import { clearCatalogue } from '../erasure/free-pages.ts';
import { suggestsDamage } from '../health/signs.ts';
import { countSubscriptions } from '../notices/subscriptions.ts';
import { dropRestoredMail } from '../notices/tables.ts';
import { openDatabase, openStores } from './open-stores.ts';
import type { Stores } from './stores.ts';

const RESTORED = 'restored';
/** The value of `RESTORED` where the journal may lack some of what happened after the backup. */
const IN_DOUBT = 'in doubt';

/** No reader waits yet, so a catalogue of any size is compacted. */
function clearErased({ database, erasures }: Stores): void {
  const turn = erasures.turnOf('catalogue');
  try {
    if (turn > 0) Array.from(clearCatalogue(database, Infinity));
    erasures.noteDone('catalogue', turn);
  } catch (error) {
    // The server first rebuilds a damaged index, and then takes this step.
    if (!suggestsDamage(error)) throw error;
  }
}

/** Makes a restored catalogue fit to serve, and replays the journal that lies in its folder. */
export function settleRestored(folder: string, clock: Clock): ReplayReport {
  const stores = openStores(folder, clock);
  const { database, repositories, dois, replayed } = stores;
  try {
    database.transaction(() => {
      // A new id gives it a Meilisearch index of its own. The old index is ahead, and may be in use.
      database.setFact('id', randomBytes(8).toString('hex'));
      database.setFact(RESTORED, '');
      // Otherwise a session that was ended after the backup would work again.
      closeAllSessions(database);
      repositories.rewind();
      dois.forgetSent();
    });
    clearErased(stores);
    return replayed;
  } finally {
    database.close();
  }
}

/** For a restore whose journal may lack entries. No held file opens until its day is confirmed. */
export function distrustDays(folder: string, clock: Clock): void {
  const { database, calendar, claims, sources } = openStores(folder, clock);
  try {
    const holders = new Set(claims.holding('0', NO_END).map(({ source }) => source));
    database.transaction(() => {
      calendar.doubt([...holders]);
      // A harvest is what confirms the days, so one is due even if nothing has changed.
      for (const source of holders) sources.setCheckpoint(source, {});
    });
  } finally {
    database.close();
  }
}

/** Has the first start end every author's mail, as no journal tells who unsubscribed. Returns how many. */
export function distrustSubscriptions(folder: string): number {
  const database = openDatabase(folder);
  try {
    database.setFact(RESTORED, IN_DOUBT);
    return countSubscriptions(database);
  } finally {
    database.close();
  }
}

/**
 * Harvesters may hold a later state of any record than a restored catalogue has, so all count as
 * changed. That waits for the first start, since until then the old server may be answering.
 */
export function renewIfRestored(stores: Stores, clock: Clock): void {
  const { database, datestamps, subscriptions } = stores;
  if (database.fact(RESTORED) === undefined) return;
  database.transaction(() => {
    datestamps.renewAll();
    dropRestoredMail(stores, clock());
    if (database.fact(RESTORED) === IN_DOUBT) subscriptions.endAll();
    database.deleteFact(RESTORED);
  });
}
