import { snapshot } from '../../app/backup/snapshot.ts';
import { endpointOver } from '../../core/archivelet/endpoint.ts';
import { putRevision } from '../../core/archivelet/library.ts';
import { Links } from '../../core/archivelet/links.ts';
import { createArchivelet, join } from '../../core/archivelet/memberships.ts';
import { MemoryStorage } from '../../core/archivelet/memory-storage.ts';
import type { Saved } from '../../core/archivelet/restore.ts';
import { safetyOf } from '../../core/archivelet/safety.ts';
import { Store } from '../../core/archivelet/store.ts';
import type { Item } from '../../core/record.ts';
import type { TunnelRequest } from '../../core/tunnel/events.ts';
import { MemoryArchivelet } from './memory-archivelet.ts';

/** A simulated archivelet: the app's own engine over memory, with real links to its relays. */
export class SimulatedArchivelet extends MemoryArchivelet {
  onRequest: ((request: TunnelRequest) => void) | undefined;
  #links: Links | undefined;

  /** With no archivelet yet, as a browser before its first run. */
  static async empty(origin: string) {
    return new SimulatedArchivelet(await Store.open(new MemoryStorage(), origin));
  }

  /** A member at every origin. The first is its home. */
  static async member([home, ...others]: string[], name = 'Ada Lovelace') {
    const device = await SimulatedArchivelet.empty(home);
    await createArchivelet(device.store, { name, email: 'author@example.org' });
    for (const origin of others) await join(device.store, origin);
    return device;
  }

  /** The memberships that it is trying to serve. */
  get reaching() {
    return [...(this.#links?.statuses.keys() ?? [])];
  }

  statusIn(community: string) {
    return this.#links?.statuses.get(community);
  }

  /** Publishes ready-made revisions at home. */
  put(...items: Item[]) {
    return this.store.write((writer) => {
      for (const item of items) putRevision(writer, { item, communities: [this.home] }, true);
    });
  }

  /** To every community, or only to those named, as if the others were down. */
  goOnline(only?: string[]) {
    this.goOffline();
    const answer = endpointOver(this.store);
    const endpoint = (community: string, request: TunnelRequest) => {
      this.onRequest?.(request);
      return answer(community, request);
    };
    this.#links = new Links(this.store, endpoint, {
      wanted: ({ id }) => only?.includes(id) ?? true,
    });
    return this;
  }

  goOffline() {
    this.#links?.close();
    this.#links = undefined;
  }

  /** Resolves once every link has answered a request from outside. */
  async online() {
    const links = this.#links!;
    while ([...links.statuses.values()].some(({ state }) => state !== 'online')) {
      await new Promise((resolve) => links.addEventListener('change', resolve, { once: true }));
    }
  }

  async backup(): Promise<Saved> {
    const { manifest, files } = await snapshot(this.store);
    return { ...structuredClone(manifest), files };
  }

  /** What it still waits for in each community that it reaches. */
  waiting(communities = this.reaching) {
    return communities.flatMap((id) => {
      const { underway, behind, pendingRecords, copying, returning } = safetyOf(this.store, id);
      const { state } = this.statusIn(id) ?? {};
      const busy = state !== 'online' || underway || behind;
      return busy ? [{ state, behind, pendingRecords, copying: copying.length, returning }] : [];
    });
  }
}
