import { type Item, publicFiles } from '../../core/record.ts';
import { type Clock, DAY, type Seconds } from '../../core/time.ts';
import { type Admission, type Rules, tokenHash } from '../../core/tunnel/rules.ts';
import { UserError } from '../../core/user-error.ts';
import type { Holdings } from '../catalogue/holdings.ts';
import type { RelayLink } from '../relay-link.ts';
import { newToken } from './community.ts';

const KEY_OFFER_LASTS = 7 * DAY;
const RESTRICTED = `SELECT source FROM removals WHERE reason IS NOT NULL
  UNION SELECT source FROM offers WHERE kind = 'rejected'`;

export interface Takedown {
  key: string;
  source: string;
  reason: string;
  since: Seconds;
  /** What would be listed if the takedown were undone. */
  item: Item;
}

interface ModerationParts extends Holdings {
  relay: RelayLink;
  clock: Clock;
  /** What holds until the administrator chooses. */
  admission: Admission;
}

/**
 * The administrator's say over single records and archivelets. Each step holds in the catalogue
 * at once, and resolves when the relay enforces it too. It rejects if the relay is away.
 */
export class Moderation {
  readonly #parts: ModerationParts;

  constructor(parts: ModerationParts) {
    this.#parts = parts;
  }

  get admission(): Admission {
    return this.#parts.community.admission ?? this.#parts.admission;
  }

  async sendRules(): Promise<void> {
    const { relay } = this.#parts;
    await relay.command('rules', this.#rules()).catch(() => {
      throw new UserError(
        'This is saved, but the relay is not answering. It follows when it is back.',
      );
    });
  }

  /** Whether the relay serves this archivelet to Arc alone. */
  isRestricted(source: string): boolean {
    const { database, community } = this.#parts;
    return community.review || database.number(`SELECT ? IN (${RESTRICTED})`, source) === 1;
  }

  takeDown(key: string, reason: string): Promise<void> {
    const { database, catalogue } = this.#parts;
    const [entry, item] = [catalogue.byKey(key), catalogue.accepted(key)];
    if (!entry || !item || item.withdrawn) throw new UserError('No listed record has that key.');
    const hashes = JSON.stringify(publicFiles(item).map(({ sha256 }) => sha256));
    database.transaction(() => {
      catalogue.hide(key);
      database.run(
        'UPDATE removals SET reason = ?, hashes = ? WHERE record = ?',
        reason,
        hashes,
        entry.id,
      );
    });
    catalogue.announce(entry.source, [item.id]);
    return this.sendRules();
  }

  async undoTakedown(key: string): Promise<void> {
    const { database, catalogue } = this.#parts;
    const entry = catalogue.byKey(key);
    if (!entry) throw new UserError('No record has that key.');
    database.transaction(() => {
      database.run("UPDATE removals SET reason = NULL, hashes = '[]' WHERE record = ?", entry.id);
      if (this.blockOf(entry.source) === undefined) catalogue.show(key);
    });
    catalogue.announce(entry.source, [entry.item.id]);
    await Promise.all([this.sendRules(), this.#parts.gate.recheck()]);
  }

  /** The latest first. */
  takedowns(offset: number, limit: number): Takedown[] {
    return this.#parts.database
      .all<Omit<Takedown, 'item'> & { item: string }>(
        `SELECT key, records.source, reason, since, removals.item FROM removals JOIN records ON id = record
         WHERE reason IS NOT NULL ORDER BY since DESC, id LIMIT ? OFFSET ?`,
        limit,
        offset,
      )
      .map((row) => ({ ...row, item: JSON.parse(row.item) as Item }));
  }

  /** The reason, if the archivelet is blocked. */
  blockOf(source: string): string | undefined {
    return this.#parts.database.column<string>(
      'SELECT reason FROM blocks WHERE source = ?',
      source,
    )[0];
  }

  /** Also turns down an archivelet that waits for approval. */
  block(source: string, reason: string): Promise<void> {
    const { database, catalogue } = this.#parts;
    database.transaction(() => {
      database.run('INSERT OR REPLACE INTO blocks VALUES (?, ?)', source, reason);
      const sql = 'SELECT key FROM records WHERE local AND source = ? AND NOT withdrawn';
      for (const key of database.column<string>(sql, source)) catalogue.hide(key);
    });
    catalogue.announce(source, []);
    return this.sendRules();
  }

  /** What was taken down on its own stays down. */
  async unblock(source: string): Promise<void> {
    const { database, catalogue, gate } = this.#parts;
    database.transaction(() => {
      database.run('DELETE FROM blocks WHERE source = ?', source);
      const sql = `SELECT key FROM removals JOIN records ON id = record
        WHERE removals.source = ? AND reason IS NULL`;
      for (const key of database.column<string>(sql, source)) catalogue.show(key);
    });
    catalogue.announce(source, []);
    // Its held-back records have missed any change of the profile meanwhile.
    await Promise.all([this.sendRules(), gate.recheck()]);
  }

  /** Returns the token of a link that binds a new key to the archivelet, once. It voids any earlier one. */
  async offerKey(source: string): Promise<{ token: string; expires: Seconds }> {
    const [token, expires] = [newToken(), this.#parts.clock() + KEY_OFFER_LASTS];
    await this.#parts.relay.command('offerKey', source, { hash: tokenHash(token), expires });
    return { token, expires };
  }

  #rules(): Rules {
    const { database, community } = this.#parts;
    const { profile, review } = community;
    return {
      profile: { ...profile, logo: '' },
      admission: this.admission,
      review,
      restricted: database.column(RESTRICTED),
      blocked: [...database.rows<[string, string]>('SELECT source, reason FROM blocks')],
      invitations: community
        .invitations()
        .map(({ token, expires }) => ({ hash: tokenHash(token), expires })),
    };
  }
}
