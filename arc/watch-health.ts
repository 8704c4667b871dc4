import { messageOf } from '../core/user-error.ts';
import type { ArcDeps } from './assembly/deps.ts';
import { CATALOGUE_LAYOUT, SEARCH_TABLES } from './health/catalogue-layout.ts';
import { canCompact, compact, recreate, refillFiles } from './health/repair.ts';

/** Compacting holds up every request, so a larger catalogue waits for the next start. */
const MAX_COMPACTED_LIVE = 64 * 1024 ** 2;

/** Puts the catalogue and the cache under watch, and goes on with a rebuild that was cut short. */
export function watchArc(deps: ArcDeps): void {
  const { health, database, search, rebuild, texts, blobs, log } = deps;
  health.require(() => blobs.isGone && { cause: 'The cache folder has gone.' });
  health.watch(CATALOGUE_LAYOUT, {
    checkAtStart: canCompact(database),
    repair(damage) {
      try {
        database.transaction(() => {
          recreate(database, damage);
          refillFiles(deps);
        });
      } finally {
        // What listens to the catalogue can fail after the commit.
        if (damage.some(({ name }) => SEARCH_TABLES.includes(name))) search.startOver();
        rebuild.resume();
      }
    },
    settle(damage) {
      search.isDamaged = damage.some(({ name }) => SEARCH_TABLES.includes(name));
      if (damage.length > 0) return;
      texts.request();
      try {
        if (canCompact(database, health.isServing ? MAX_COMPACTED_LIVE : Infinity))
          compact(database);
      } catch (error) {
        log.warn({ reason: messageOf(error) }, 'The catalogue could not be compacted');
      }
    },
  });
  rebuild.resume();
}
