import type { ReplayReport } from '../../core/storage/journal.ts';
import type { Clock } from '../../core/time.ts';
import { SqliteStore } from './sqlite-store.ts';

/** Makes a restored registry fit to serve, and replays the journal that lies in its folder. */
export function settleRestoredRegistry(folder: string, clock: Clock): ReplayReport {
  const store = new SqliteStore(folder, clock);
  store.close();
  return store.replayed;
}
