import { safetyOf } from '../store/safety.ts';
import type { Store } from '../store/store.ts';
import { Connection } from './connection.ts';
import { Leadership } from './leadership.ts';
import type { LinkStatus } from './status.ts';
import { askWorker } from './worker-answerer.ts';
import type { WorkerControl } from './worker-control.ts';

type TabMessage = { type: 'status'; status: LinkStatus } | { type: 'who-leads' | 'reconnect' };

/** How long a leading tab may stay silent when asked, before another takes it for frozen. */
const PATIENCE_MS = 5000;

/** The archivelet's one link to the relay, shared by all its tabs. Fires `change` with `status`. */
export class Link extends EventTarget {
  status: LinkStatus = { state: 'connecting' };
  readonly #store: Store;
  readonly #tabs = new BroadcastChannel('kepler-link');
  readonly #leadership = new Leadership(() => this.#lead());
  #leading = false;
  #heardLeader = true;
  #connection: Connection | undefined;
  /** The id and key that `#connection` logs in with. */
  #connectedAs: string | undefined;
  #invitation: string | undefined;

  constructor(store: Store, worker: WorkerControl) {
    super();
    this.#store = store;
    store.addEventListener('change', () => this.#steer());
    this.#tabs.addEventListener('message', ({ data }: MessageEvent<TabMessage>) => {
      this.#hear(data);
    });
    worker.controlling().then(
      () => this.#join(),
      () => this.#show({ state: 'failing', full: false }),
    );
  }

  get blocked(): boolean {
    return this.status.state === 'deferred' && this.status.code === 'blocked';
  }

  /** Connects afresh, which takes the archivelet back from another device. */
  reconnect(): void {
    if (!this.#leading) return this.#tell({ type: 'reconnect' });
    this.#disconnect();
    this.status = { state: 'connecting' };
    this.#steer();
  }

  #join(): void {
    const leave = (): void => this.#leadership.resign();
    const enter = (): void => {
      this.#heardLeader = true;
      this.#leadership.stand();
      this.#tell({ type: 'who-leads' });
    };
    // Leaving at once tells readers in milliseconds what a missed ping would in seconds.
    document.addEventListener('freeze', leave);
    window.addEventListener('pagehide', leave);
    document.addEventListener('resume', () => void this.#store.load().then(enter));
    window.addEventListener('pageshow', ({ persisted }) => {
      if (persisted) void this.#store.load().then(enter);
    });
    enter();
    // Serving needs no timer. This one only speeds up a hand-over, and may be throttled.
    setInterval(() => {
      if (this.#leading) return;
      if (!this.#heardLeader) this.#leadership.stand(true);
      this.#heardLeader = false;
      this.#tell({ type: 'who-leads' });
    }, PATIENCE_MS);
  }

  #lead(): () => void {
    this.#leading = true;
    this.#steer();
    return () => {
      this.#disconnect();
      if (this.status.state !== 'replaced') this.#show({ state: 'connecting' });
      this.#leading = false;
      this.#heardLeader = true;
    };
  }

  #hear(message: TabMessage): void {
    if (!this.#leading) {
      if (message.type !== 'status') return;
      this.#heardLeader = true;
      this.#show(message.status);
    } else if (message.type === 'who-leads') {
      this.#tell({ type: 'status', status: this.status });
    } else if (message.type === 'reconnect') {
      this.reconnect();
    }
  }

  /** Connects or disconnects, as the identity and the Go offline switch now demand. */
  #steer(): void {
    const { identity, settings } = this.#store;
    if (!this.#leading || !identity) return;
    const credentials = `${identity.id} ${identity.publicKey}`;
    const newlyInvited = settings.invitation && settings.invitation !== this.#invitation;
    this.#invitation = settings.invitation;
    if (settings.offline) {
      if (this.status.state === 'online' && safetyOf(this.#store).underway) return;
      this.#disconnect();
      this.#show({ state: 'offline' });
    } else if (
      (this.#connectedAs !== credentials || newlyInvited) &&
      this.status.state !== 'replaced'
    ) {
      this.#disconnect();
      this.#show({ state: 'connecting' });
      this.#connectedAs = credentials;
      this.#connection = new Connection(this.#store, location.origin, askWorker, (status) =>
        this.#show(status),
      );
    }
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = this.#connectedAs = undefined;
  }

  #show(status: LinkStatus): void {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    if (this.#leading) this.#tell({ type: 'status', status });
    this.dispatchEvent(new Event('change'));
  }

  #tell(message: TabMessage): void {
    this.#tabs.postMessage(message);
  }
}
