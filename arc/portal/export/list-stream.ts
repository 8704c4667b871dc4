import { Readable } from 'node:stream';
import type { ListWriter } from '../../../core/bibliography/write.ts';
import type { RequestContext } from '../../web/context.ts';
import { listingsOf } from '../listing.ts';
import { citable } from './formats.ts';

/** A chunk ends at either of these, and other requests get their turn. */
const CHUNK_CHARACTERS = 32_000;
const CHUNK_MS = 4;

/** Streams a list of records. Each is read no sooner than its connection has room for it. */
export function listStream(context: RequestContext, ids: number[], writer: ListWriter): Readable {
  const left = ids.toReversed();
  function nextChunk(): string {
    const until = performance.now() + CHUNK_MS;
    let chunk = '';
    do {
      // Asked only now: a slow download may outlast a withdrawal.
      const [listing] = listingsOf(context, context.records.listed(left.splice(-1)));
      if (listing) chunk += writer.entry(citable(context, listing));
    } while (left.length > 0 && chunk.length < CHUNK_CHARACTERS && performance.now() < until);
    return chunk;
  }
  async function* chunks(): AsyncGenerator<string> {
    yield writer.start + nextChunk();
    while (left.length > 0) yield await context.turns.take(context.client, nextChunk);
    yield writer.end;
  }
  return Readable.from(chunks(), { objectMode: false });
}
