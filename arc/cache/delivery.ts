import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type FileResponse, planFileResponse } from '../../core/file-response.ts';
import type { FileEntry } from '../../core/record.ts';
import type { Sources } from '../catalogue/sources.ts';
import type { Moderation } from '../community/moderation.ts';
import type { RelayLink } from '../relay-link.ts';

/**
 * Prepares the answer to a request for a file: from its copy at `path` or, without one, from its
 * author's tab. Undefined if it cannot be had just now. The caller decides who may have it.
 */
export async function prepareDelivery(
  { sources, relay, moderation }: { sources: Sources; relay: RelayLink; moderation: Moderation },
  { source, file, path }: { source: string; file: FileEntry; path: string | undefined },
  reply: FastifyReply,
): Promise<{ plan: FileResponse; body?: Readable } | undefined> {
  if (!path && !sources.serves(source, file.sha256)) return undefined;
  const { method } = reply.request;
  // Only a whole file can be checked against its hash, and so be the one that a reviewer saw.
  const whole = !path && moderation.isRestricted(source);
  const headers: FastifyRequest['headers'] = {
    ...reply.request.headers,
    ...(whole && { range: undefined }),
  };
  const plan = planFileResponse({ method, header: (name) => headers[name]?.toString() }, file);
  if (whole) plan.headers['accept-ranges'] = 'none';
  if (!plan.body || file.size === 0) return { plan };
  const { start, end } = plan.body;
  if (path) {
    return {
      plan,
      body: createReadStream(path, { start, end: end - 1, highWaterMark: 256 * 1024 }),
    };
  }
  const left = new AbortController();
  reply.raw.once('close', () => left.abort());
  const length = end - start;
  const response = await relay
    .file(source, file, length === file.size ? undefined : plan.body, left.signal, 'reader')
    .catch(() => undefined);
  if (!response?.ok || response.headers.get('content-length') !== String(length)) return undefined;
  return { plan, body: Readable.from(response.body ?? [], { objectMode: false }) };
}
