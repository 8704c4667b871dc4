import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Run } from './run.ts';

/** While people are about, since each of them may have to wait for one commit. */
const RECORDS_PER_SHORT_COMMIT = 80;

type Store<Record> = (part: Record[], last: boolean) => void;

/** Stores a page in parts, and lets other work in between. An empty page is one empty last part. */
export async function inSlices<Record>(
  records: Record[],
  size: number,
  signal: AbortSignal,
  store: (part: Record[], last: boolean) => void | Promise<void>,
): Promise<void> {
  for (let start = 0; start === 0 || start < records.length; start += size) {
    await store(records.slice(start, start + size), start + size >= records.length);
    await setImmediate(undefined, { signal });
  }
}

/** The same for an outside repository's page, which in a server stands back for readers and authors. */
export function inTurns<Record>(
  { deps: { turns, database }, repository, signal }: Run,
  records: Record[],
  size: number,
  store: Store<Record>,
): Promise<void> {
  if (!turns) return inSlices(records, size, signal, store);
  const inTurn = (work: () => void): Promise<number> =>
    turns.take(repository.id, () => {
      signal.throwIfAborted();
      const began = performance.now();
      work();
      return performance.now() - began;
    });
  const isShort = turns.isInDemand;
  return inSlices(
    records,
    isShort ? RECORDS_PER_SHORT_COMMIT : size,
    signal,
    async (part, last) => {
      const took = await inTurn(() => store(part, last));
      if (!isShort || part.length < RECORDS_PER_SHORT_COMMIT) return;
      // A request has several steps, and would otherwise meet another commit at each.
      await setTimeout(took, undefined, { signal });
      // Left to grow, the log is slow to write back, and an author's commit waits for all of it.
      await inTurn(() => database.checkpoint());
    },
  );
}
