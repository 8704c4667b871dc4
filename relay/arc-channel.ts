import { createHash, timingSafeEqual } from 'node:crypto';
import type { Namespace, Socket } from 'socket.io';
import type { ArcToRelay, Read, RelayToArc } from '../core/tunnel/arc-events.ts';
import { Refusal } from '../core/tunnel/events.ts';
import type { Question } from '../core/tunnel/receipts.ts';
import type { Roster } from './roster.ts';

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** The relay's side of its connection with Arc: presence and reads go out, receipts come back. */
export class ArcChannel {
  readonly #secret: Buffer;
  readonly #roster: Roster;
  readonly #deadlineMs: number;
  readonly #waiting = new Set<() => void>();
  #socket: Socket<ArcToRelay, RelayToArc> | undefined;

  constructor(
    namespace: Namespace<ArcToRelay, RelayToArc>,
    roster: Roster,
    options: { secret: string; deadlineMs: number },
  ) {
    this.#secret = digest(options.secret);
    this.#deadlineMs = options.deadlineMs;
    this.#roster = roster;
    namespace.use((socket, next) => {
      next(this.isSecret(socket.handshake.auth.secret) ? undefined : new Error('Wrong secret'));
    });
    namespace.on('connection', (socket) => this.#attach(socket));
    roster.on('presence', (presence) => this.#socket?.emit('presence', presence));
  }

  get connected(): boolean {
    return this.#socket !== undefined;
  }

  isSecret(offered: unknown): boolean {
    return typeof offered === 'string' && timingSafeEqual(digest(offered), this.#secret);
  }

  report(read: Read): void {
    this.#socket?.emit('read', read);
  }

  ask(archivelet: string, question: Question): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Refusal('no-arc', 'Arc is not answering.'));
      if (!this.#socket) return fail();
      this.#waiting.add(fail);
      this.#socket.timeout(this.#deadlineMs).emit('ask', archivelet, question, (late, reply) => {
        this.#waiting.delete(fail);
        if (late || 'failure' in reply) fail();
        else resolve(reply.answer);
      });
    });
  }

  #attach(socket: Socket<ArcToRelay, RelayToArc>): void {
    // An Arc that restarts may be back before its old connection has timed out.
    this.#socket?.disconnect(true);
    this.#socket = socket;
    socket.on('receipts-changed', (archivelet, ids) => {
      this.#roster.tab(archivelet)?.socket.emit('receipts-changed', ids);
    });
    socket.on('disconnect', () => {
      this.#socket = undefined;
      for (const tab of this.#roster.tabs()) tab.socket.emit('arc', false);
      for (const fail of this.#waiting) fail();
      this.#waiting.clear();
    });
    for (const tab of this.#roster.tabs()) {
      if (tab.announcement) socket.emit('presence', this.#roster.presenceOf(tab));
      tab.socket.emit('arc', true);
    }
  }
}
