import { open } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  type ByteRange,
  type FileResponse,
  planFileResponse,
} from '../../core/http/file-response.ts';
import type { FileEntry } from '../../core/record.ts';
import type { Sources } from '../catalogue/sources.ts';
import type { RelayRules } from '../community/relay-rules.ts';
import type { RelayLink } from '../link/relay-link.ts';

const CHUNK_BYTES = 512 * 1024;

export interface Delivery {
  plan: FileResponse;
  /** Sends the body, once the caller has set status and headers. */
  send: () => FastifyReply | Promise<FastifyReply>;
}

interface Wanted {
  source: string;
  file: FileEntry;
  path: string | undefined;
  /** A held file that readers do not get yet, which a tab gives only to Arc itself. */
  closed?: boolean;
}

/** Through one buffer. A stream makes one for each chunk, and collecting those costs a third more. */
async function sendPart(
  reply: FastifyReply,
  path: string,
  { start, end }: ByteRange,
): Promise<FastifyReply> {
  const file = await open(path);
  const { raw } = reply.hijack();
  const closed = new Promise((resolve) => raw.once('close', resolve));
  try {
    raw.writeHead(reply.statusCode, reply.getHeaders() as OutgoingHttpHeaders);
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - start));
    for (let at = start; at < end && !raw.destroyed;) {
      const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, end - at), at);
      if (bytesRead === 0) throw new Error('The file ended early');
      at += bytesRead;
      await Promise.race([
        closed,
        new Promise((written) => raw.write(buffer.subarray(0, bytesRead), written)),
      ]);
    }
    raw.end();
  } catch {
    raw.destroy();
  } finally {
    await file.close();
  }
  return reply;
}

/**
 * Prepares the answer to a request for a file: from its copy at `path` or, without one, from its
 * author's tab. Undefined if it cannot be had just now. The caller decides who may have it.
 */
export async function prepareDelivery(
  { sources, relay, relayRules }: { sources: Sources; relay: RelayLink; relayRules: RelayRules },
  { source, file, path, closed }: Wanted,
  reply: FastifyReply,
): Promise<Delivery | undefined> {
  if (!path && !sources.serves(source, file.sha256)) return undefined;
  const { method } = reply.request;
  // Only a whole file can be checked against its hash, and so be the one that a reviewer saw.
  const whole = !path && relayRules.isRestricted(source);
  const headers: FastifyRequest['headers'] = {
    ...reply.request.headers,
    ...(whole && { range: undefined }),
  };
  const plan = planFileResponse({ method, header: (name) => headers[name]?.toString() }, file);
  if (whole) plan.headers['accept-ranges'] = 'none';
  if (!plan.body || file.size === 0) return { plan, send: () => reply.send() };
  const { start, end } = plan.body;
  if (path) return { plan, send: () => sendPart(reply, path, { start, end }) };
  const left = new AbortController();
  reply.raw.once('close', () => left.abort());
  const length = end - start;
  const response = await relay
    .file(
      source,
      file,
      length === file.size ? undefined : plan.body,
      left.signal,
      closed ? 'copy' : 'reader',
    )
    .catch(() => undefined);
  if (!response?.ok || response.headers.get('content-length') !== String(length)) return undefined;
  return {
    plan,
    send: () => reply.send(Readable.from(response.body ?? [], { objectMode: false })),
  };
}
