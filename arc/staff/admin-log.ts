import type { Clock, Seconds } from '../../core/time.ts';
import type { Database } from '../catalogue/database.ts';
import { OPERATOR, type Person } from './person.ts';
import { CATALOGUES } from '../messages/languages.ts';
import type { Messages } from '../messages/en.ts';

/** Worded in every language as it is logged. It never holds a secret or a link's token. */
export type Sentence = (t: Messages) => string;

export interface Action {
  id: number;
  time: Seconds;
  /** In English, or for one of release 0.1.0 as it was written. Empty after an erasure. */
  text: string;
  /** The same in other languages, as JSON by their tags. */
  translations: string;
  /** The page of what it was done to, or empty. */
  path: string;
  /** Who did it. Their name stays when they leave. */
  actor: string;
  actorName: string;
  /** Where the browser was sent afterwards. */
  next: string;
}

/** The request that an action answered, by which a repeat of it is known. */
export interface Origin {
  /** A hash of the page that the form was on, of the form's address and of who sent it. */
  form: string;
  /** A hash of what was in its fields. */
  fields: string;
  next: string;
}

const ACTIONS =
  'SELECT id, time, text, translations, path, actor, actor_name AS actorName, next FROM actions';

export function sentenceOf(t: Messages, { text, translations }: Action): string {
  return (JSON.parse(translations) as Record<string, string>)[t.tag] ?? (text || t.erasure.blanked);
}

export function actorOf(t: Messages, { actorName }: Action): string {
  return actorName || t.admin.operator;
}

/** Who has done what in `/admin`. */
export class AdminLog {
  readonly #database: Database;
  readonly #clock: Clock;

  constructor(database: Database, clock: Clock) {
    this.#database = database;
    this.#clock = clock;
  }

  /** Returns the action's id. */
  add(sentence: Sentence, path = '', { id, name }: Person = OPERATOR, origin?: Origin): number {
    const { en, ...others } = CATALOGUES;
    const translations = Object.fromEntries(Object.values(others).map((t) => [t.tag, sentence(t)]));
    return this.#database.insert(
      'INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      this.#clock(),
      sentence(en),
      path,
      JSON.stringify(translations),
      id,
      name,
      origin?.form ?? null,
      origin?.fields ?? null,
      origin?.next ?? '',
    );
  }

  find(id: number): Action | undefined {
    return this.#database.get(`${ACTIONS} WHERE id = ?`, id);
  }

  /** What this form last did, if it held the same then. */
  repeated({ form, fields }: Omit<Origin, 'next'>): Action | undefined {
    const sql = `${ACTIONS} WHERE id = (SELECT max(id) FROM actions WHERE form = ?) AND fields = ?`;
    return this.#database.get(sql, form, fields);
  }

  /** What was done after an action to the thing at this path, or to one below it. The latest first. */
  about(path: string, after = 0, limit = 10): Action[] {
    const sql = `${ACTIONS} WHERE (path = :path OR path > :path || '/' AND path < :path || '0')
      AND id > :after ORDER BY id DESC LIMIT :limit`;
    return this.#database.all(sql, { path, after, limit });
  }

  latestId(): number {
    return this.#database.number('SELECT max(id) FROM actions');
  }

  /** Of one person's actions, or of everybody's. */
  count(actor = ''): number {
    const sql = "SELECT count(*) FROM actions WHERE :actor IN ('', actor)";
    return this.#database.number(sql, { actor });
  }

  /** The latest first. */
  page(offset: number, limit: number, actor = ''): Action[] {
    const sql = `${ACTIONS} WHERE :actor IN ('', actor) ORDER BY id DESC LIMIT :limit OFFSET :offset`;
    return this.#database.all(sql, { actor, limit, offset });
  }
}
