import type { Database } from './database.ts';
import type { Holdings } from './holdings.ts';

const RESTORED = 'restored';

/**
 * Makes a copy a catalogue of its own. The id names its Meilisearch index: the original's holds
 * a later state, and may still be in use.
 */
export function markRestored(database: Database): void {
  database.transaction(() => {
    database.run("UPDATE facts SET value = lower(hex(randomblob(8))) WHERE name = 'id'");
    database.setFact(RESTORED, '');
  });
}

/**
 * Harvesters may hold a later state of any record than a restored catalogue has, so all get a new
 * datestamp. That waits for the first start, since until then the old server may be answering.
 */
export function restampIfRestored({ database, datestamps }: Holdings): void {
  if (database.fact(RESTORED) === undefined) return;
  database.transaction(() => {
    database.run('UPDATE records SET datestamp = ?', datestamps.now());
    database.run('DELETE FROM facts WHERE name = ?', RESTORED);
  });
}
