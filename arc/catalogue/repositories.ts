import { hash } from 'node:crypto';
import { type Clock, DAY, type Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import type { CatalogueJournal } from './journal.ts';
import { addressKey } from './works.ts';

/** A source that is an ordinary OAI-PMH repository. */
export interface HarvestedRepository {
  id: string;
  name: string;
  url: string;
  baseUrl: string;
  /** Empty for all. */
  sets: string[];
  interval: Seconds;
  paused: 0 | 1;
  due: Seconds;
  failures: number;
  listed: Seconds;
  removing: 0 | 1;
}

type Schedulable = Pick<HarvestedRepository, 'paused' | 'due' | 'failures' | 'listed'>;

/** The dot keeps it apart from every archivelet's id. It is also a valid set spec and file name. */
export function repositoryId(url: string): string {
  const host = new URL(url).hostname.replace(/[^a-z\d.-]/g, '').slice(0, 60);
  return `${host || 'host'}.${hash('sha256', url.replace(/^https?:\/\/|\/$/g, '')).slice(0, 8)}`;
}

/** The outside repositories that Arc harvests, and when each is due. */
export class Repositories {
  readonly #database: Database;
  readonly #journal: CatalogueJournal;
  readonly #clock: Clock;

  constructor(database: Database, journal: CatalogueJournal, clock: Clock) {
    this.#journal = journal;
    this.#database = database;
    this.#clock = clock;
  }

  all(): HarvestedRepository[] {
    return this.#select('ORDER BY due');
  }

  find(id: string): HarvestedRepository | undefined {
    return this.#select('WHERE id = ?', id)[0];
  }

  due(): HarvestedRepository[] {
    return this.#select('WHERE NOT paused AND due <= ? ORDER BY due', this.#clock());
  }

  /** Adds a repository, or brings a known one up to date. What is left undefined stays as it was. */
  save(
    given: Pick<HarvestedRepository, 'url' | 'name' | 'baseUrl'> &
      Partial<Pick<HarvestedRepository, 'sets' | 'interval'>>,
  ): HarvestedRepository {
    const id = repositoryId(given.url);
    const now = this.#clock();
    const known = this.find(id);
    const saved: HarvestedRepository = {
      ...(known ?? { id, paused: 0, due: now, failures: 0, listed: now }),
      ...given,
      removing: 0,
      sets: given.sets ?? known?.sets ?? [],
      interval: given.interval ?? known?.interval ?? DAY,
    };
    const sets = JSON.stringify(saved.sets);
    // Other sets mean other records: fetch them all, and list to find those that no longer belong.
    const reset = known !== undefined && sets !== JSON.stringify(known.sets);
    if (reset) saved.listed = 0;
    this.#database.transaction(() => {
      this.#database.run(
        `INSERT INTO sources (id, kind, name, last_seen) VALUES (:id, 'repository', :name, :now)
         ON CONFLICT DO UPDATE SET name = :name, last_seen = :now, checkpoint = iif(:reset, NULL, checkpoint)`,
        { id, name: saved.name, now, reset: Number(reset) },
      );
      this.#database.run(
        `INSERT OR REPLACE INTO repositories
         VALUES (:id, :url, :baseUrl, :sets, :interval, :paused, :due, :failures, :listed, :removing)`,
        { ...saved, sets },
      );
      if (!known || known.removing) this.#journal.note({ type: 'source-added', source: id });
    });
    return saved;
  }

  update(id: string, changes: Partial<Schedulable>): void {
    this.#database.run(
      `UPDATE repositories SET paused = coalesce(:paused, paused), due = coalesce(:due, due),
         failures = coalesce(:failures, failures), listed = coalesce(:listed, listed) WHERE id = :id`,
      { id, paused: null, due: null, failures: null, listed: null, ...changes },
    );
  }

  /** Its records are then turned into tombstones, after which it is forgotten. */
  markRemoved(id: string): void {
    this.#database.transaction(() => {
      this.#database.run('UPDATE repositories SET paused = 1, removing = 1 WHERE id = ?', id);
      this.#journal.note({ type: 'source-removed', source: id });
    });
  }

  /** Makes due now what a wrong clock has put off. */
  rewind(): void {
    const sql = 'UPDATE repositories SET due = min(due, :now), listed = min(listed, :now)';
    this.#database.run(sql, { now: this.#clock() });
  }

  /** Its row in `sources` stays, for the sake of its tombstones. */
  forget(id: string): void {
    this.#database.transaction(() => {
      this.#database.run('DELETE FROM repositories WHERE id = ?', id);
      this.#database.run('DELETE FROM harvests WHERE source = ?', id);
    });
  }

  /** Kept so that `kepler harvest` knows them too. Former addresses still name this Arc. */
  noteOwnAddress(publicUrl: string, adminEmail: string | undefined): void {
    const addresses = new Set([...this.ownAddresses(), addressKey(`${publicUrl}/oai`)]);
    this.#database.transaction(() => {
      this.#database.setFact('addresses', JSON.stringify([...addresses]));
      this.#database.setFact('publicUrl', publicUrl);
      this.#database.setFact('adminEmail', adminEmail ?? '');
    });
  }

  /** Whom a repository can write to about our harvests. */
  ownContact(): { email: string | undefined; url: string | undefined } {
    return { email: this.#database.fact('adminEmail'), url: this.#database.fact('publicUrl') };
  }

  /** As `addressKey` gives them. */
  ownAddresses(): string[] {
    return JSON.parse(this.#database.fact('addresses') ?? '[]') as string[];
  }

  #select(clause: string, ...parameters: unknown[]): HarvestedRepository[] {
    return this.#database
      .all<Omit<HarvestedRepository, 'sets'> & { sets: string }>(
        `SELECT id, name, url, base_url AS baseUrl, sets, interval, paused, due, failures, listed, removing
         FROM repositories CROSS JOIN sources USING (id) ${clause}`,
        ...parameters,
      )
      .map((row) => ({ ...row, sets: JSON.parse(row.sets) as string[] }));
  }
}
