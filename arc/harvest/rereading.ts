// Brings harvested records up to date with the reader of Dublin Core, from their stored elements.
import { setTimeout } from 'node:timers/promises';
import { DC_READER_VERSION } from '../../core/formats/oai-dc-reader.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import { describeOriginal } from './repository-record.ts';

/**
 * "VERSION:ID" after each batch, with the last record that it read. It is in the catalogue, so a
 * restored backup goes on from where it stood.
 */
const PROGRESS = 'reread';
const DONE = 'done';
const BATCH = { records: 50, characters: 1_000_000 };
/** Lets requests and other processes at the catalogue between batches. */
const PAUSE_MS = 5;

/** The id after which records are still to be read, if any are. */
function position({ database }: CatalogueStores): number | undefined {
  const [version = '1', last] = database.fact(PROGRESS)?.split(':') ?? [];
  if (Number(version) < DC_READER_VERSION) return 0;
  return last === DONE ? undefined : Number(last);
}

export function needsRereading(stores: CatalogueStores): boolean {
  return position(stores) !== undefined;
}

/** One commit. It returns the keys of the records that are too damaged to read. */
export function rereadBatch(stores: CatalogueStores): string[] {
  const { database, originals, repositoryRecords } = stores;
  return database.quickTransaction(() => {
    const after = position(stores);
    if (after === undefined) return [];
    const batch = originals.after(after, BATCH);
    const damaged = batch.filter(({ key }) => !repositoryRecords.reread(key, describeOriginal));
    database.setFact(PROGRESS, `${DC_READER_VERSION}:${batch.at(-1)?.id ?? DONE}`);
    return damaged.map(({ key }) => key);
  });
}

export async function rereadAll(
  stores: CatalogueStores,
  signal: AbortSignal,
  onDamaged: (key: string) => void,
): Promise<void> {
  while (needsRereading(stores)) {
    for (const key of rereadBatch(stores)) onDamaged(key);
    await setTimeout(PAUSE_MS, undefined, { signal });
  }
}
