import { TunnelClient } from '../tunnel/client.ts';
import { Refusal, type TunnelRequest } from '../tunnel/events.ts';
import type { TunnelReply } from '../tunnel/responder.ts';
import { connectionRefusal, retryDelay, statusAfter } from './backoff.ts';
import { stamp } from './clock.ts';
import type { Endpoint } from './endpoint.ts';
import { noteRefusal } from './keyring.ts';
import { type News, Session } from './session.ts';
import type { LinkStatus } from './status.ts';
import type { Store } from './store.ts';

export interface ConnectionOptions {
  store: Store;
  community: string;
  endpoint: Endpoint;
  report: (status: LinkStatus) => void;
  /** Whether another device serves, so that this one waits until it has gone. */
  standby: boolean;
}

/** One membership's connection to its relay. It keeps a session going, and starts over after a fault. */
export class Connection {
  readonly #options: ConnectionOptions;
  readonly #client: TunnelClient;
  readonly #follow = (): void => this.#note({});
  #closed = false;
  #standby: boolean;
  #session: Session | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #steps: Promise<void> = Promise.resolve();
  #recalls: Promise<void> = Promise.resolve();

  constructor(options: ConnectionOptions) {
    const { store, community } = options;
    this.#options = options;
    this.#standby = options.standby;
    const origin = store.membership(community)?.origin ?? '';
    this.#client = new TunnelClient(origin, (request) => this.#answer(request));

    const { socket } = this.#client;
    socket
      .on('challenge', (challenge) => this.#step(() => this.#login(challenge)))
      .on('today', (today) => this.#note({ today }))
      .on('about', (about) => this.#note({ about }))
      .on('arc', (arc) => this.#note({ arc, synced: false }))
      .on('receipts-changed', (ids) => {
        this.#session?.noteReceipts(ids);
        this.#note({});
      })
      .on('replaced', () => this.#fail(new Refusal('served', 'Another device serves now.')))
      .on('connect_error', (error) => {
        if (socket.active) this.#report({ state: 'unreachable' });
        else this.#fail(connectionRefusal(error));
      })
      .on('disconnect', (reason) => {
        this.#session = undefined;
        if (reason === 'io client disconnect') return;
        this.#report({ state: 'unreachable' });
        if (!socket.active) this.#retryLater();
      });
    store.addEventListener('change', this.#follow);
    socket.connect();
  }

  close(): void {
    this.#closed = true;
    this.#options.store.removeEventListener('change', this.#follow);
    clearTimeout(this.#retry);
    this.#client.socket.disconnect();
  }

  #report(status: LinkStatus): void {
    if (!this.#closed) this.#options.report(status);
  }

  async #answer(request: TunnelRequest): Promise<TunnelReply> {
    const { store, community, endpoint } = this.#options;
    const ask = async (): Promise<TunnelReply> => {
      if (request.kind !== 'oai') return endpoint(community, request);
      if (!Number.isSafeInteger(request.now)) return { status: 'failed' };
      const now = await stamp(store, community, request.now);
      const answer = await endpoint(community, { ...request, now });
      // Arc may harvest unasked. Identify, with which the relay tests the path, tells of no change.
      if (request.query !== 'verb=Identify') await this.#session?.saveLastCopies();
      return answer;
    };
    const reply = await ask().catch((): TunnelReply => ({ status: 'failed' }));
    // Announcing again makes the relay test the path, so that Online is never shown in vain.
    if (reply.status === 'failed' && this.#session?.announced) this.#note({ announced: undefined });
    return reply;
  }

  #retryLater(): void {
    this.#client.socket.disconnect();
    clearTimeout(this.#retry);
    if (this.#closed) return;
    this.#retry = setTimeout(() => this.#client.socket.connect(), retryDelay(Math.random()));
  }

  #note(news: Partial<News>): void {
    const session = this.#session;
    if (!session) return;
    Object.assign(session, news);
    this.#step(() => this.#catchUp(session));
  }

  /** Steps run one at a time, so that no receipt overtakes a later one. */
  #step(work: () => Promise<void>): void {
    this.#steps = this.#steps.then(this.#guarded(work));
  }

  #guarded(work: () => Promise<void>): () => Promise<void> {
    const { socket } = this.#client;
    const { id } = socket;
    return async () => {
      try {
        if (socket.connected && socket.id === id) await work();
      } catch (error) {
        // A dropped connection fails whatever was under way; the next login starts over.
        if (socket.connected && socket.id === id) this.#fail(error);
      }
    };
  }

  #fail(error: unknown): void {
    const status = statusAfter(error);
    this.#standby ||= status.state === 'replaced';
    this.#report(status);
    // On a full disk the refusal cannot be stored, and only the status shows it.
    noteRefusal(this.#options.store, this.#options.community, status).catch(() => undefined);
    if (status.state === 'refused' || status.state === 'needs-update') this.close();
    else this.#retryLater();
  }

  async #login(challenge: string): Promise<void> {
    const { store, community } = this.#options;
    const session = new Session(store, community, this.#client);
    this.#session = session;
    if (!(await session.login(challenge, this.#standby))) {
      this.#session = undefined;
      return;
    }
    this.#standby = false;
    await this.#catchUp(session);
  }

  async #catchUp(session: Session): Promise<void> {
    const { store, community } = this.#options;
    if (this.#session !== session) return;
    if (session.announced && store.membership(community)?.contactChanged) {
      this.#client.socket.disconnect().connect();
      return;
    }
    await session.catchUp(() => {
      // Files can take minutes, and must not hold up a publication.
      this.#recalls = this.#recalls.then(this.#guarded(() => session.recall()));
    });
    const { arc, today } = session;
    if (this.#session === session) this.#report({ state: 'online', arc, today });
  }
}
