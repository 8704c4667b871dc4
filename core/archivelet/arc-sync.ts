import { type AskArc, MAX_IDS, type Receipt } from '../tunnel/receipts.ts';
import { historyOf } from '../revision.ts';
import { adopt } from './adoption.ts';
import { alignCaching } from './caching.ts';
import { same } from '../metadata/canonical.ts';
import { changeMembership } from './memberships.ts';
import { isPending } from './moderation.ts';
import type { Store } from './store.ts';
import { keyIn } from './tables.ts';

/** Twenty times the most records that a profile can allow, so only a relay that lies gets here. */
const MAX_PAGES = 40_000;

/** Arc answers in the order asked, and stops short where a message would grow too large. */
async function* inPages<T extends { id: string }>(
  ids: string[],
  ask: (ids: string[]) => Promise<T[]>,
): AsyncGenerator<T[]> {
  for (let start = 0; start < ids.length;) {
    const asked = ids.slice(start, start + MAX_IDS);
    const page = await ask(asked);
    const last = page.at(-1);
    start += last ? asked.indexOf(last.id) + 1 || asked.length : asked.length;
    yield page;
  }
}

/** Keeps the store in step with one community's Arc. Calls must not overlap. */
export class ArcSync {
  readonly #store: Store;
  readonly #community: string;
  readonly #ask: AskArc;
  /** Records that Arc holds and that the library has not taken on its word. */
  readonly #untaken = new Set<string>();

  constructor(store: Store, community: string, ask: AskArc) {
    this.#store = store;
    this.#community = community;
    this.#ask = ask;
  }

  /** Trusts no earlier receipt, since Arc may have been restored or replaced meanwhile. */
  async all(): Promise<void> {
    const known = new Set<string>();
    for (let after = '', pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.#ask({ kind: 'all-receipts', after });
      const last = page.at(-1)?.id ?? '';
      if (last <= after) break;
      after = last;
      for (const { id } of page) known.add(id);
      await this.#take(page, []);
    }
    const before = [...this.#store.receiptsIn(this.#community).keys()];
    await this.#take(
      [],
      before.filter((id) => !known.has(id)),
    );
    await alignCaching(this.#store);
    await this.restampMissing();
    await this.#followTrust();
  }

  async some(ids: string[]): Promise<void> {
    const receipts: Receipt[] = [];
    for await (const page of inPages(ids, (part) => this.#ask({ kind: 'receipts', ids: part }))) {
      receipts.push(...page);
    }
    await this.#take(receipts, []);
    await this.#followTrust();
  }

  /** Those that the library has since got from elsewhere. Arc's word on them is to be heard again. */
  takeArrived(): string[] {
    const arrived = [...this.#untaken].filter((id) => this.#store.records.has(id));
    for (const id of arrived) this.#untaken.delete(id);
    return arrived;
  }

  /**
   * Arc harvests from the time of its last harvest, which may have been of another device. What it
   * still lacks gets a new datestamp, so that the next harvest finds it.
   */
  async restampMissing(): Promise<void> {
    const [store, community] = [this.#store, this.#community];
    await store.write((writer) => {
      for (const publication of store.publicationsIn(community).values()) {
        if (isPending(store, publication.item, community)) writer.offer(publication);
      }
    });
  }

  async #followTrust(): Promise<void> {
    const [store, community] = [this.#store, this.#community];
    const { origin = '', trusted: before = false } = store.membership(community) ?? {};
    if (!store.aboutAt(origin)?.review) return;
    const trusted = await this.#ask({ kind: 'trusted' });
    if (trusted !== before)
      await store.write((writer) => changeMembership(writer, community, { trusted }));
  }

  async #take(receipts: Receipt[], voided: string[]): Promise<void> {
    const [store, community] = [this.#store, this.#community];
    const unknown = receipts.filter(({ id, revision }) => {
      return !historyOf(store.publicationsIn(community).get(id)?.item.lineage).includes(revision);
    });
    const ids = unknown.map(({ id }) => id);
    for await (const items of inPages(ids, (part) => this.#ask({ kind: 'items', ids: part }))) {
      await store.write((writer) => {
        const membership = writer.get('memberships', community);
        if (!membership || membership.left) return;
        for (const item of items) {
          adopt(writer, membership, item);
          if (!writer.get('records', item.id)) this.#untaken.add(item.id);
        }
      });
    }
    const fresh = receipts.filter((r) => !same(r, store.receiptsIn(community).get(r.id)));
    if (fresh.length + voided.length === 0) return;
    await store.write((writer) => {
      for (const id of voided) writer.remove('receipts', keyIn(community, id));
      for (const receipt of fresh) {
        writer.put('receipts', { id: keyIn(community, receipt.id), community, receipt });
        const record = writer.get('records', receipt.id);
        if (!record?.bases.length) continue;
        const confirmed = writer.memberships.every(({ id }) => {
          const key = keyIn(id, record.id);
          const served = writer.get('publications', key)?.item.lineage.revision;
          return served === undefined || writer.get('receipts', key)?.receipt.revision === served;
        });
        if (confirmed) writer.put('records', { ...record, bases: [] });
      }
    });
  }
}
