import { newArchiveletId } from '../identity.ts';
import { sentFiles } from '../record.ts';
import type { TunnelClient } from '../tunnel/client.ts';
import { MAX_MISSING, Refusal, type Welcome } from '../tunnel/events.ts';
import { fetchAbout, keepAbout } from './about.ts';
import { ArcSync } from './arc-sync.ts';
import { same } from '../metadata/canonical.ts';
import { leaveIfSettled } from './leaving.ts';
import { changeMembership, deviceOf, keepInvitation } from './memberships.ts';
import { Memo } from './memo.ts';
import { conforms } from './moderation.ts';
import { endEmbargoes } from './placement.ts';
import { Recall } from './recall.ts';
import type { Store } from './store.ts';
import type { Membership } from './tables.ts';

const ABOUT_PATIENCE_MS = 20_000;

export type News = Pick<Session, 'today' | 'arc' | 'about' | 'synced' | 'announced'>;

/** What has been settled with one relay since the last login. It ends with the connection. */
export class Session {
  today = '';
  /** Whether Arc is connected, as far as the relay has said. */
  arc = false;
  /** The stamp of the relay's `About`, until that has been fetched. */
  about: string | undefined;
  synced = false;
  announced: { state: string; conforms: boolean } | undefined;
  readonly #store: Store;
  readonly #community: string;
  readonly #client: TunnelClient;
  readonly #sync: ArcSync;
  readonly #recall: Recall;
  readonly #changedReceipts = new Set<string>();
  readonly #conformity = new Memo<boolean>();
  readonly #embargoes = new Memo<Promise<void>>();

  constructor(store: Store, community: string, client: TunnelClient) {
    this.#store = store;
    this.#community = community;
    this.#client = client;
    this.#sync = new ArcSync(store, community, (question) => client.ask(question));
    this.#recall = new Recall(store, community, (question) => client.ask(question));
  }

  noteReceipts(ids: string[]): void {
    for (const id of ids) this.#changedReceipts.add(id);
  }

  /** False where a new archivelet's id was taken. It then has another, and connects afresh. */
  async login(challenge: string, standby: boolean): Promise<boolean> {
    const store = this.#store;
    const sent = store.membership(this.#community);
    if (!sent) return false;
    const { identity, contactChanged, registered, origin } = sent;
    const [invitation, device] = [store.invitationAt(origin), await deviceOf(store)];
    try {
      const about = { contactChanged, invitation, device, standby };
      const welcome = await this.#client.login(challenge, identity, about, sent.previous);
      this.today = welcome.today;
      this.about ??= welcome.about;
      await this.#welcomed(sent, welcome);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'taken' || registered) throw error;
      const renamed = { ...identity, id: newArchiveletId(identity.name) };
      await store.write((writer) => changeMembership(writer, sent.id, { identity: renamed }));
      return false;
    }
  }

  /** Does whatever is due. Syncing comes first, so that a stale device serves nothing stale. */
  async catchUp(onSynced: () => void): Promise<void> {
    const store = this.#store;
    await this.#followProfile();
    this.noteReceipts(this.#sync.takeArrived());
    if (this.arc && (!this.synced || this.#changedReceipts.size > 0)) {
      const [{ synced }, ids] = [this, [...this.#changedReceipts]];
      this.synced = true;
      this.#changedReceipts.clear();
      await this.#whileArcStays(() => (synced ? this.#sync.some(ids) : this.#sync.all()));
      onSynced();
    } else if (this.arc && store.selective) {
      // What it needs back depends on its other communities too.
      onSynced();
    }
    // This runs at every keystroke in a draft, which changes none of the inputs here or below.
    await this.#embargoes.of([store.editions.publications, this.today], () =>
      endEmbargoes(store, this.#community, this.today),
    );
    await this.saveLastCopies();
    await this.#announce();
    await leaveIfSettled(store, this.#community);
  }

  /** A withdrawal, an embargo or Link only has Arc delete copies, so those that we lack come first. */
  async saveLastCopies(): Promise<void> {
    if (this.arc) await this.#whileArcStays(() => this.#recall.lastCopies());
  }

  /** Fetches back the files that Arc holds. After that, the device is no longer behind. */
  recall(): Promise<void> {
    return this.#whileArcStays(async () => {
      const [store, community] = [this.#store, this.#community];
      await this.#recall.all();
      const behind = store.membership(community)?.behind;
      if (!this.arc || !this.synced || !behind) return;
      const empty = behind === 'recovering' && store.receiptsIn(community).size === 0;
      const keyOutcome = empty ? 'empty' : undefined;
      await store.write((writer) =>
        changeMembership(writer, community, { behind: undefined, keyOutcome }),
      );
    });
  }

  async #welcomed(sent: Membership, { contact }: Welcome): Promise<void> {
    const { id, origin, identity } = sent;
    const registered = { ...identity, name: contact.name, email: contact.email };
    const known = sent.registered && !sent.contactChanged && !this.#store.invitationAt(origin);
    const wasRefused = sent.keyOutcome === 'refused';
    if (known && !sent.previous && !wasRefused && same(registered, identity)) return;
    await this.#store.write((writer) => {
      const untouched = same(writer.get('memberships', id)?.identity, identity);
      const contactNow = untouched && {
        identity: registered,
        contactChanged: false,
        previous: undefined,
      };
      changeMembership(writer, id, { registered: true, ...contactNow });
      if (wasRefused) changeMembership(writer, id, { keyOutcome: undefined });
      keepInvitation(writer, origin, undefined);
    });
  }

  async #announce(): Promise<void> {
    const [store, community] = [this.#store, this.#community];
    const { publications, receipts } = store.editions;
    // A receipt only takes a record off those that are pending, so it cannot end conformity.
    const inputs = [publications, this.announced?.conforms || receipts, store.profileOf(community)];
    const news = {
      state: store.endpoint(community).state,
      conforms: this.#conformity.of(inputs, () => conforms(store, community)),
    };
    if (same(this.announced, news)) return;
    const served = store.publicationsIn(community);
    const offers = (id: string, sha256: string): boolean => {
      const item = served.get(id)?.item;
      return item !== undefined && sentFiles(item).some((file) => file.sha256 === sha256);
    };
    const missing = [...store.missing].filter((sha256) =>
      store.namersOf(sha256).some((id) => offers(id, sha256)),
    );
    await this.#client.announce({ ...news, missing: missing.slice(0, MAX_MISSING) });
    this.announced = news;
  }

  async #followProfile(): Promise<void> {
    const { about } = this;
    const origin = this.#store.membership(this.#community)?.origin ?? '';
    if (about === undefined || about === this.#store.aboutAt(origin)?.stamp) return;
    const said = await fetchAbout(origin, ABOUT_PATIENCE_MS);
    if (said === undefined) return;
    if (this.about === about) this.about = undefined;
    await keepAbout(this.#store, origin, said);
    // There may be room now for records that Arc has turned away.
    if (this.synced) await this.#sync.restampMissing();
  }

  /** If Arc has left, the relay will say when it is back. If it is there and fails, start over. */
  async #whileArcStays(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const left = !this.arc || !this.synced;
      if (!(left && error instanceof Refusal && error.code === 'no-arc')) throw error;
    }
  }
}
