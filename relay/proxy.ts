import { createHash, hash } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { archiveletBaseUrl } from '../core/addresses.ts';
import { OAI_HEADERS, planFileResponse } from '../core/http/file-response.ts';
import { acceptOaiForms } from '../core/oai/form-body.ts';
import { FileNameSchema, Sha256Schema } from '../core/record.ts';
import { formatDay } from '../core/time.ts';
import { FOR_READER } from '../core/tunnel/arc-events.ts';
import { MAX_OAI_BYTES } from '../core/tunnel/events.ts';
import { readerOf } from '../core/usage/reader.ts';
import { isSecret } from './arc-channel.ts';
import { Clearance } from './clearance.ts';
import type { RelayDeps } from './deps.ts';
import { type Purpose, type Tunnel, TunnelError } from './tunnel.ts';

/** A reader that takes nothing for this long is cut off, which frees the tab. */
const STALL_MS = 60_000;

const FileSchema = v.object({ sha256: Sha256Schema, name: FileNameSchema });

function wrongBytes(): TunnelError {
  return new TunnelError('broken', 'The archivelet sent other bytes than it promised.');
}

/** Holds the last chunk back until the hash is known, so wrong bytes never arrive whole. */
async function* verified(
  chunks: AsyncIterable<Uint8Array>,
  sha256: string,
): AsyncGenerator<Uint8Array> {
  const digest = createHash('sha256');
  let held: Uint8Array | undefined;
  for await (const chunk of chunks) {
    if (held) yield held;
    digest.update(chunk);
    held = chunk;
  }
  if (digest.digest('hex') !== sha256) throw wrongBytes();
  if (held) yield held;
}

/** Aborts when the response is complete or its reader has left. */
function lifetime({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.setTimeout(STALL_MS, () => raw.destroy());
  raw.once('close', () => controller.abort(new TunnelError('gone', 'The reader has left.')));
  return controller.signal;
}

function stream(chunks: AsyncIterable<Uint8Array>): Readable {
  return Readable.from(chunks, { objectMode: false });
}

/** The reverse proxy. Headers are the relay's own; only lengths and bytes come from the tab. */
export function proxyRoutes(server: FastifyInstance, deps: RelayDeps): void {
  const { publicUrl, secret, clock, rules, registry, roster, arc } = deps;
  const clearance = new Clearance(deps);

  async function tunnelTo(id: string, request: FastifyRequest): Promise<Tunnel> {
    if (rules.blockOf(id) !== undefined)
      throw new TunnelError('closed', 'This archivelet is blocked.');
    const tab = roster.online(id);
    const known = tab ? undefined : await registry.find(id);
    if (!tab && !known?.admitted) throw new TunnelError('not-found', 'No archivelet has this id.');
    if (!isArc(request)) await clearance.require(id, tab);
    if (tab) return tab.tunnel;
    const lastSeen = formatDay(Math.min(clock(), roster.lastSeen(id) ?? known?.lastSeen ?? 0));
    throw new TunnelError('gone', `This archivelet is offline. It was last seen on ${lastSeen}.`);
  }

  function isArc({ headers }: FastifyRequest): boolean {
    return isSecret(headers.authorization, secret);
  }

  function purposeOf(request: FastifyRequest): Purpose {
    return isArc(request) && !request.headers[FOR_READER] ? 'own' : 'reader';
  }

  /** Arc itself counts the readers that it serves. */
  function report(
    request: FastifyRequest,
    status: number,
    archivelet: string,
    sha256: string,
  ): void {
    const reader = !isArc(request) && readerOf(request, status);
    if (reader) arc.report({ archivelet, sha256, reader });
  }

  acceptOaiForms(server);

  server.route<{ Params: { id: string }; Body: string | undefined }>({
    method: ['GET', 'HEAD', 'POST'],
    url: '/relay/:id/oai',
    async handler(request, reply) {
      const { method, params, url, body } = request;
      const { id } = params;
      const query = method === 'POST' ? (body ?? '') : new URL(url, publicUrl).search;
      const finished = lifetime(reply);
      const { length, chunks } = await (
        await tunnelTo(id, request)
      ).open(
        {
          kind: 'oai',
          query,
          baseUrl: archiveletBaseUrl(publicUrl, id),
          now: clock(),
          disclosure: rules.disclosure(isArc(request)),
        },
        finished,
        purposeOf(request),
      );
      if (length > MAX_OAI_BYTES) {
        throw new TunnelError('broken', `An OAI-PMH reply is limited to ${MAX_OAI_BYTES} bytes.`);
      }
      reply.headers({ ...OAI_HEADERS, 'content-length': length });
      return reply.send(method === 'HEAD' ? undefined : stream(chunks));
    },
  });

  server.route<{ Params: { id: string; sha256: string; name: string } }>({
    method: ['GET', 'HEAD'],
    url: '/relay/:id/files/:sha256/:name',
    async handler(request, reply) {
      const { id, ...file } = request.params;
      const finished = lifetime(reply);
      const tunnel = await tunnelTo(id, request);
      if (!v.is(FileSchema, file)) throw new TunnelError('not-found', 'That is no file address.');
      if (rules.isErasedFile(file.sha256))
        throw new TunnelError('closed', 'The administrator has erased this file for good.');
      const purpose = purposeOf(request);
      const asked = { ...file, ...(purpose === 'own' && { forArc: true }) };
      const { length: size } = await tunnel.open({ kind: 'size', ...asked }, finished, purpose);
      const plan = planFileResponse(
        { method: request.method, header: (name) => request.headers[name]?.toString() },
        { ...file, size },
      );
      const { status, headers, body: range } = plan;
      if (size === 0 && file.sha256 !== hash('sha256', '')) throw wrongBytes();
      if (!range || size === 0) {
        report(request, status, id, file.sha256);
        return reply.code(status).headers(headers).send();
      }

      const { length, chunks } = await tunnel.open(
        { kind: 'file', ...asked, range },
        finished,
        purpose,
      );
      if (length !== range.end - range.start) {
        throw new TunnelError('broken', 'The archivelet offered other bytes than were asked for.');
      }
      report(request, status, id, file.sha256);
      // Arc checks its own copies.
      const check = length === size && !(isArc(request) && status === 206);
      const body = stream(check ? verified(chunks, file.sha256) : chunks);
      return reply.code(status).headers(headers).send(body);
    },
  });
}
