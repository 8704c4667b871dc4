import { hash } from 'node:crypto';
import type { FormerAddress } from '../../core/former-addresses.ts';
import type { AddressStanding } from '../../core/tunnel/receipts.ts';
import type { Database } from './database.ts';
import type { CatalogueJournal } from './journal.ts';
import type { Revision, Submission } from './submissions.ts';
import { placeOfUrl } from './address-paths.ts';

/** One record's claim on one path. */
export interface AddressClaim {
  key: string;
  /** Of two claims, the lower holds. Null for one that does not count yet. */
  turn: number | null;
  /** Every spelling that the record gives. Empty once it is withdrawn. */
  addresses: FormerAddress[];
}

export interface ListedClaim extends AddressClaim {
  /** The other record that holds the path, or will. */
  rival: string | null;
}

type Row<Claim> = Omit<Claim, 'addresses'> & { addresses: string };

/** A claim that counts goes before one that does not. Within an archivelet, the earlier then does. */
const RIVAL = `(SELECT key FROM former_addresses AS other
  WHERE other.path = own.path AND other.id != own.id AND iif(own.turn IS NULL,
    other.turn IS NOT NULL OR (other.source = own.source AND other.accepted AND other.id < own.id),
    other.turn < own.turn)
  ORDER BY turn NULLS LAST, id LIMIT 1)`;
const LAST_TURN = 'SELECT max(turn) FROM former_addresses';

/** Hashed, since a claim outlasts a withdrawal, which leaves no text behind. */
function hashOf(path: string): string {
  return hash('sha256', path, 'base64url').slice(0, 24);
}

function parsed<Claim extends AddressClaim>(row: Row<Claim>): Claim {
  return { ...row, addresses: JSON.parse(row.addresses) as FormerAddress[] } as Claim;
}

function byPath(revision: Revision): Map<string, FormerAddress[]> {
  const paths = new Map<string, FormerAddress[]>();
  if (revision.item.withdrawn) return paths;
  for (const address of revision.item.content.formerAddresses ?? []) {
    const path = hashOf(placeOfUrl(address.url).paths[0] ?? '');
    paths.set(path, [...(paths.get(path) ?? []), address]);
  }
  return paths;
}

/**
 * The tables `former_addresses` and `address_sources`. A claim gets its turn once its record is
 * accepted and its archivelet is allowed, and keeps it while the record is hidden. So nothing that is
 * edited, approved or allowed later can take over an address that readers have been following.
 */
export class AddressClaims {
  readonly #database: Database;
  readonly #journal: CatalogueJournal;

  constructor(database: Database, journal: CatalogueJournal) {
    this.#database = database;
    this.#journal = journal;
  }

  /** Within the transaction that stores the submission. */
  follow({ key, source, latest, accepted }: Submission): void {
    const database = this.#database;
    // Addresses need no review, so those of a listed record follow its author's latest word.
    const named = byPath(latest);
    const isAccepted = accepted?.item.withdrawn === false;
    const sql = 'SELECT path, turn FROM former_addresses WHERE key = ?';
    for (const { path, turn } of database.all<{ path: string; turn: number | null }>(sql, key)) {
      if (named.has(path)) continue;
      const change =
        accepted?.item.withdrawn && turn !== null
          ? "UPDATE former_addresses SET addresses = '[]'"
          : 'DELETE FROM former_addresses';
      database.run(`${change} WHERE key = ? AND path = ?`, key, path);
    }
    if (named.size === 0) return;
    const turn = isAccepted && this.isAllowed(source) ? database.number(LAST_TURN) + 1 : null;
    for (const [path, addresses] of named) {
      database.run(
        `INSERT INTO former_addresses VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET accepted = excluded.accepted, addresses = excluded.addresses,
           turn = coalesce(turn, excluded.turn)`,
        key,
        path,
        source,
        Number(isAccepted),
        turn,
        JSON.stringify(addresses),
      );
    }
  }

  isAllowed(source: string): boolean {
    return this.#database.number('SELECT 1 FROM address_sources WHERE source = ?', source) === 1;
  }

  /** Ending the allowance gives up every claim, also those of withdrawn records. */
  setAllowed(source: string, allowed: boolean): void {
    const database = this.#database;
    if (allowed === this.isAllowed(source)) return;
    database.transaction(() => {
      if (allowed) {
        database.run('INSERT INTO address_sources VALUES (?)', source);
        const sql = 'UPDATE former_addresses SET turn = ? + id WHERE source = ? AND accepted';
        database.run(sql, database.number(LAST_TURN), source);
      } else {
        database.run('DELETE FROM address_sources WHERE source = ?', source);
        database.run("DELETE FROM former_addresses WHERE source = ? AND addresses = '[]'", source);
        database.run('UPDATE former_addresses SET turn = NULL WHERE source = ?', source);
      }
      this.#journal.note({ type: 'former-addresses', source, allowed });
    });
  }

  /** The claim that holds. Its record may be hidden. */
  holderOf(path: string): AddressClaim | undefined {
    const row = this.#database.get<Row<AddressClaim>>(
      `SELECT key, turn, addresses FROM former_addresses
       WHERE path = ? AND turn IS NOT NULL ORDER BY turn LIMIT 1`,
      hashOf(path),
    );
    return row && parsed(row);
  }

  /** For a record's receipt. Undefined if it has no former address. */
  standingOf(source: string, key: string): AddressStanding | undefined {
    const sql = `SELECT ${RIVAL} FROM former_addresses AS own WHERE key = ? AND addresses != '[]'`;
    const rivals = this.#database.column<string | null>(sql, key);
    if (rivals.length === 0) return undefined;
    if (!this.isAllowed(source)) return 'waiting';
    return rivals.some(Boolean) ? 'taken' : 'allowed';
  }

  countsOf(source: string): { all: number; taken: number } {
    const sql = `SELECT count(*) AS "all", count(${RIVAL}) AS taken
      FROM former_addresses AS own WHERE source = ? AND addresses != '[]'`;
    return this.#database.get(sql, source) ?? { all: 0, taken: 0 };
  }

  /** Those with a rival first. */
  page(source: string, offset: number, limit: number): ListedClaim[] {
    const sql = `SELECT key, turn, addresses, ${RIVAL} AS rival FROM former_addresses AS own
      WHERE source = ? AND addresses != '[]' ORDER BY rival IS NULL, id LIMIT ? OFFSET ?`;
    return this.#database.all<Row<ListedClaim>>(sql, source, limit, offset).map(parsed);
  }
}
