import { setImmediate } from 'node:timers/promises';

/** Stores a page in parts, and lets other work in between. An empty page is one empty last part. */
export async function inSlices<Record>(
  records: Record[],
  size: number,
  signal: AbortSignal,
  store: (part: Record[], last: boolean) => void,
): Promise<void> {
  for (let start = 0; start === 0 || start < records.length; start += size) {
    store(records.slice(start, start + size), start + size >= records.length);
    await setImmediate(undefined, { signal });
  }
}
