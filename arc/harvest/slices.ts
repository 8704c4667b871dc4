import { setImmediate } from 'node:timers/promises';
import type { Run } from './run.ts';

/** While people are about, since each of them may have to wait for one commit. */
const RECORDS_PER_SHORT_COMMIT = 250;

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
  { deps: { turns }, repository, signal }: Run,
  records: Record[],
  size: number,
  store: Store<Record>,
): Promise<void> {
  if (!turns) return inSlices(records, size, signal, store);
  return inSlices(
    records,
    turns.isInDemand ? RECORDS_PER_SHORT_COMMIT : size,
    signal,
    (part, last) =>
      turns.take(repository.id, () => {
        signal.throwIfAborted();
        store(part, last);
      }),
  );
}
