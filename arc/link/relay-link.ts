import type { FastifyBaseLogger } from 'fastify';
import { io, type Socket } from 'socket.io-client';
import { request } from 'undici';
import {
  ARC_NAMESPACE,
  archiveletBaseUrl,
  fileUrlBeside,
  SOCKET_PATH,
} from '../../core/addresses.ts';
import type { ByteRange } from '../../core/http/file-response.ts';
import type { FileEntry } from '../../core/record.ts';
import {
  type ArcToRelay,
  type Commands,
  FOR_READER,
  type RelayToArc,
} from '../../core/tunnel/arc-events.ts';
import type { Rules } from '../../core/tunnel/rules.ts';
import { UserError } from '../../core/user-error.ts';

const COMMAND_MS = 10_000;
/** In characters. Each takes six bytes at worst, and a message may have 1,000,000. */
const RULES_PART = 150_000;

/** All that Arc knows of the relay: its socket and its HTTP interface. */
export class RelayLink {
  readonly socket: Socket<RelayToArc, ArcToRelay>;
  readonly #url: string;
  readonly #authorization: string;

  constructor(url: string, secret: string) {
    this.#url = url;
    this.#authorization = `Bearer ${secret}`;
    this.socket = io(url + ARC_NAMESPACE, {
      path: SOCKET_PATH,
      auth: { secret },
      transports: ['websocket'],
      reconnectionDelay: 250,
      autoConnect: false,
      forceNew: true,
    });
  }

  /** Resolves at the first login, for which it waits as long as it takes. Rejects a wrong secret. */
  connect(log: FastifyBaseLogger): Promise<void> {
    const { socket } = this;
    return new Promise((resolve, reject) => {
      let fail: (error: UserError) => void = reject;
      let warned = false;
      socket.on('connect', () => {
        fail = ({ message }) => log.error(message);
        warned = false;
        resolve();
      });
      socket.on('connect_error', () => {
        if (!socket.active) fail(new UserError('The relay refuses this --relay-secret.'));
        else if (!warned) log.warn(`Waiting for the relay at ${this.#url}`);
        warned = true;
      });
      socket.connect();
    });
  }

  /** Rejects, in words for the administrator, if the relay is away or cannot do it. */
  async command<Name extends keyof Commands>(
    name: Name,
    ...given: Parameters<Commands[Name]>
  ): Promise<Awaited<ReturnType<Commands[Name]>>> {
    const asked =
      this.socket.connected && this.socket.timeout(COMMAND_MS).emitWithAck('command', name, given);
    const reply = await Promise.resolve(asked).catch(() => false as const);
    if (!reply) throw new UserError('The relay is not answering. Try again when it is back.');
    if ('failure' in reply) throw new UserError(`The relay could not do that. ${reply.failure}`);
    return reply.answer as Awaited<ReturnType<Commands[Name]>>;
  }

  /** All parts leave in one go, so those of a later call cannot come between them. */
  async sendRules(rules: Rules): Promise<void> {
    const json = JSON.stringify(rules);
    const count = Math.ceil(json.length / RULES_PART);
    await Promise.all(
      Array.from({ length: count }, (_, index) =>
        this.command(
          'rules',
          json.slice(index * RULES_PART, (index + 1) * RULES_PART),
          index,
          count,
        ),
      ),
    );
  }

  /** Not by `fetch`, which costs several times as much, and this is asked of every archivelet. */
  async oai(
    source: string,
    query: Record<string, string>,
    signal: AbortSignal,
  ): Promise<Uint8Array> {
    const url = `${archiveletBaseUrl(this.#url, source)}?${new URLSearchParams(query).toString()}`;
    const { statusCode, body } = await request(url, {
      headers: { authorization: this.#authorization },
      signal,
    });
    const bytes = await body.bytes();
    if (statusCode !== 200) throw new Error(`The relay answered ${statusCode}`);
    return bytes;
  }

  /** With no range, the relay checks the bytes against the hash on their way. */
  file(
    source: string,
    file: Pick<FileEntry, 'sha256' | 'name'>,
    range: ByteRange | undefined,
    signal: AbortSignal,
    purpose: 'copy' | 'reader',
  ): Promise<Response> {
    return fetch(fileUrlBeside(archiveletBaseUrl(this.#url, source), file), {
      headers: {
        authorization: this.#authorization,
        ...(purpose === 'reader' && { [FOR_READER]: '1' }),
        ...(range && { range: `bytes=${range.start}-${range.end - 1}` }),
      },
      signal,
    });
  }
}
