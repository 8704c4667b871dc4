import { randomBytes } from 'node:crypto';
import { tokenHash } from '../../core/tunnel/rules.ts';
import type { Database } from '../catalogue/database.ts';
import type { CatalogueJournal, StaffEvent } from '../catalogue/journal.ts';
import { facetKey } from '../search/facets/values.ts';
import { randomSecret } from './admin-secret.ts';
import type { Person } from './person.ts';

/** Starts what stands in for a subject of which a restore knows only the hash. It matches no record. */
export const LOST_SUBJECT = 'lost-in-a-restore:';
const METRICS_TOKEN = 'metrics-token';

type Row = Omit<Person, 'subjects' | 'types'> & { subjects: string; types: string; link: string };

function personOf({ subjects, types, link: _link, ...plain }: Row): Person {
  return {
    ...plain,
    subjects: JSON.parse(subjects) as Person['subjects'],
    types: JSON.parse(types) as Person['types'],
  };
}

function subjectHash(subject: string): string {
  return subject.startsWith(LOST_SUBJECT)
    ? subject.slice(LOST_SUBJECT.length)
    : tokenHash(facetKey('subject', subject)).slice(0, 16);
}

/** The community's staff, and Prometheus. Only the hashes of their tokens are stored. */
export class Staff {
  readonly #database: Database;
  readonly #journal: CatalogueJournal;

  constructor(database: Database, journal: CatalogueJournal) {
    this.#database = database;
    this.#journal = journal;
  }

  /** Without the operator. */
  all(): Person[] {
    return this.#database.all<Row>('SELECT * FROM staff ORDER BY name, id').map(personOf);
  }

  find(id: string): Person | undefined {
    return this.#database.all<Row>('SELECT * FROM staff WHERE id = ?', id).map(personOf)[0];
  }

  /** Whose personal link has a token of this hash. */
  withLink(hash: string): Person | undefined {
    return this.#database.all<Row>('SELECT * FROM staff WHERE link = ?', hash).map(personOf)[0];
  }

  /** `token` is that of their personal link, and cannot be had again. */
  add(details: Omit<Person, 'id'>): { person: Person; token: string } {
    const person = { ...details, id: randomBytes(8).toString('hex') };
    const token = randomSecret();
    this.#put(person, tokenHash(token));
    return { person, token };
  }

  change(person: Person): void {
    const [link] = this.#database.column<string>('SELECT link FROM staff WHERE id = ?', person.id);
    if (link) this.#put(person, link);
  }

  /** Returns the new token. The old link stops working, and so do the sessions that it opened. */
  renewLink(person: Person): string {
    const token = randomSecret();
    this.#put(person, tokenHash(token));
    return token;
  }

  remove(id: string): void {
    this.#database.transaction(() => {
      this.#database.run('DELETE FROM staff WHERE id = ?', id);
      this.#journal.note({ type: 'staff-removed', id });
    });
  }

  /** The hash of the token that reads metrics only, if there is one. */
  get metricsHash(): string | undefined {
    return this.#database.fact(METRICS_TOKEN) || undefined;
  }

  /** Returns the token, which replaces any earlier one. */
  renewMetricsToken(): string {
    const token = randomSecret();
    this.setMetricsHash(tokenHash(token));
    return token;
  }

  /** An empty one revokes the token. */
  setMetricsHash(hash: string): void {
    this.#database.transaction(() => {
      this.#database.setFact(METRICS_TOKEN, hash);
      this.#journal.note({ type: 'metrics-token', hash });
    });
  }

  /**
   * Brings a person in a backup up to date, finding their subjects among their own and `vocabulary`.
   * An address that has changed since gets no more mail. Whoever joined since has to be added again.
   */
  replay({ id, role, types, subjects, email, link }: StaffEvent, vocabulary: string[]): void {
    const before = this.find(id);
    if (!before) return;
    const known = new Map([...vocabulary, ...before.subjects].map((s) => [subjectHash(s), s]));
    const person = {
      ...before,
      role,
      types,
      subjects: subjects.map((hash) => known.get(hash) ?? LOST_SUBJECT + hash),
      email: tokenHash(id + before.email) === email ? before.email : '',
    };
    this.#put(person, link);
  }

  #put(person: Person, link: string): void {
    const { id, role, types, subjects, email } = person;
    this.#database.transaction(() => {
      this.#database.run(
        `INSERT INTO staff VALUES (:id, :name, :email, :role, :subjects, :types, :language, :link)
         ON CONFLICT (id) DO UPDATE SET (name, email, role, subjects, types, language, link) =
           (:name, :email, :role, :subjects, :types, :language, :link)`,
        { ...person, subjects: JSON.stringify(subjects), types: JSON.stringify(types), link },
      );
      const hashes = { subjects: subjects.map(subjectHash), email: tokenHash(id + email), link };
      this.#journal.note({ type: 'staff', id, role, types, ...hashes });
    });
  }
}
