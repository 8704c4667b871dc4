import type { Clock, Seconds } from '../../core/time.ts';
import type { Database } from '../catalogue/database.ts';

export interface Action {
  id: number;
  time: Seconds;
  /** A sentence. It never holds a secret or a link's token. */
  text: string;
  /** The page of what it was done to, or empty. */
  path: string;
}

/** What administrators have done. */
export class AdminLog {
  readonly #database: Database;
  readonly #clock: Clock;

  constructor(database: Database, clock: Clock) {
    this.#database = database;
    this.#clock = clock;
  }

  /** Returns the action's id. */
  add(text: string, path = ''): number {
    const sql = 'INSERT INTO actions VALUES (NULL, ?, ?, ?)';
    return this.#database.insert(sql, this.#clock(), text, path);
  }

  find(id: number): Action | undefined {
    return this.#database.get('SELECT * FROM actions WHERE id = ?', id);
  }

  count(): number {
    return this.#database.number('SELECT count(*) FROM actions');
  }

  /** The latest first. */
  page(offset: number, limit: number): Action[] {
    const sql = 'SELECT * FROM actions ORDER BY id DESC LIMIT ? OFFSET ?';
    return this.#database.all(sql, limit, offset);
  }
}
