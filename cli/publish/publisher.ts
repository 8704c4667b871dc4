import { type Endpoint, endpointOver } from '../../core/archivelet/endpoint.ts';
import { Links } from '../../core/archivelet/links.ts';
import type { Store } from '../../core/archivelet/store.ts';
import { formatSize } from '../../core/text/size.ts';
import type { FolderDatabase } from './database.ts';
import type { Destinations } from './destinations.ts';
import type { FolderStorage } from './folder-storage.ts';
import { Hashes } from './hashes.ts';
import { Ledger } from './ledger.ts';
import { type Outcome, publishEntries } from './publish-entries.ts';
import type { Progress } from './progress.ts';
import { type Entry, placesOf, scan } from './scan.ts';
import { isSynced, untilHeard, type Waiting } from './waiting.ts';

export interface PublisherDeps {
  root: string;
  database: FolderDatabase;
  storage: FolderStorage;
  store: Store;
  destinations: Destinations;
  /** Tries `--to` afresh. */
  rejoin: () => Promise<Destinations>;
  progress: Progress;
}

/** One folder at work: it scans, connects and publishes. */
export class Publisher {
  readonly deps: PublisherDeps;
  readonly #hashes: Hashes;
  readonly #ledger: Ledger;
  #waiting: Waiting | undefined;
  #startServing = (): void => undefined;
  /** What the last run left pending is not served until the folder has had its say on it. */
  readonly #serving = new Promise<void>((resolve) => (this.#startServing = resolve));

  constructor(deps: PublisherDeps) {
    this.deps = deps;
    this.#hashes = new Hashes(deps.database);
    this.#ledger = new Ledger(deps.database, deps.storage);
  }

  async scan(): Promise<Entry[]> {
    const { root, store, storage, progress } = this.deps;
    const hashes = this.#hashes;
    const entries = await scan(root, hashes, (done, all) =>
      progress.show(() => `Reading entry ${done + 1} of ${all} (${formatSize(hashes.read)})`),
    );
    const missing = [...store.missing].join();
    storage.find(placesOf(entries));
    await store.load();
    if (this.#waiting && missing !== [...store.missing].join()) {
      await store.write((writer) => {
        for (const { id } of writer.memberships) writer.announce(id);
      });
    }
    return entries;
  }

  /** Resolves once each community has said what it holds, or has failed to. */
  async connect(): Promise<Waiting> {
    const { store, storage, progress } = this.deps;
    const answer = endpointOver(store);
    const endpoint: Endpoint = async (community, request) => {
      // A login ends with the relay asking this.
      if (request.kind !== 'oai' || request.query !== 'verb=Identify') await this.#serving;
      return answer(community, request);
    };
    const links = new Links(store, endpoint, {
      wanted: ({ id, registered }) => registered || this.deps.destinations.usual.includes(id),
    });
    this.#waiting = { store, storage, links, progress };
    await untilHeard(this.#waiting);
    return this.#waiting;
  }

  async publish(entries: Entry[]): Promise<Outcome[]> {
    const { store, destinations, progress } = this.deps;
    const statuses = [...(this.#waiting?.links.statuses ?? [])];
    const outcomes = await publishEntries(entries, {
      store,
      destinations,
      ledger: this.#ledger,
      synced: new Set(statuses.flatMap(([id, status]) => (isSynced(status) ? [id] : []))),
      onProgress: (done, all) => progress.show(() => `Publishing entry ${done + 1} of ${all}`),
    });
    this.#startServing();
    return outcomes;
  }

  /** Joins the communities that did not answer before. */
  async rejoin(): Promise<void> {
    this.deps.destinations = await this.deps.rejoin();
    // The links then look again at which memberships are wanted.
    this.deps.store.dispatchEvent(new Event('change'));
  }

  close(): void {
    this.#waiting?.links.close();
  }
}
