import * as v from 'valibot';
import { newRevision } from '../revision.ts';
import type { Seconds } from '../time.ts';
import { UserError } from '../user-error.ts';

const FORMAT = 'kepler-journal';
const VERSION = 1;
const CHUNK_BYTES = 1024 ** 2;
const NEWLINE = 0x0a;

export const JOURNAL_FOLDER = 'journal';
/** Within a data folder. Relay and Arc may run apart, so each has a file of its own. */
export const JOURNAL_FILES = {
  arc: `${JOURNAL_FOLDER}/arc.jsonl`,
  relay: `${JOURNAL_FOLDER}/relay.jsonl`,
} as const;

/** The part of `node:fs` that is needed here, since core imports nothing of Node. */
interface FileSystem {
  existsSync(path: string): boolean;
  mkdirSync(path: string, options: { recursive: true; mode: number }): unknown;
  openSync(path: string, flags: string, mode?: number): number;
  fstatSync(file: number): { size: number };
  readSync(file: number, into: Uint8Array, offset: number, length: number, at: number): number;
  appendFileSync(file: number, text: string): void;
  fsyncSync(file: number): void;
  closeSync(file: number): void;
}

/** Names an entry. A database stores the position of the last one that it has applied. */
export interface JournalPosition {
  id: string;
  time: Seconds;
}

/** The events of one transaction. */
export interface JournalEntry<Event> extends JournalPosition {
  /** The id of the entry before it. */
  after: string | null;
  events: Event[];
}

export interface JournalTail<Event> {
  entries: JournalEntry<Event>[];
  /** False if entries may be missing: the journal does not reach back to the position, or has a gap. */
  whole: boolean;
  /** When the journal was begun. Absent where it did not have to be read. */
  started?: Seconds;
}

/** What a replay came to. */
export interface ReplayReport extends Omit<JournalTail<never>, 'entries'> {
  /** The time of the last entry that was replayed. */
  until?: Seconds;
  /** How many events there were of each type. */
  counts: Record<string, number>;
}

export function reportOf({ entries, ...rest }: JournalTail<{ type: string }>): ReplayReport {
  const counts: ReplayReport['counts'] = {};
  for (const { events } of entries) {
    for (const { type } of events) counts[type] = (counts[type] ?? 0) + 1;
  }
  return { ...rest, until: entries.at(-1)?.time, counts };
}

const HeadSchema = v.object({
  format: v.literal(FORMAT),
  version: v.number(),
  started: v.number(),
});
const EntrySchema = v.object({
  id: v.string(),
  after: v.nullable(v.string()),
  time: v.number(),
  events: v.array(v.unknown()),
});
const LineSchema = v.pipe(v.string(), v.parseJson(), v.union([EntrySchema, HeadSchema]));

/**
 * An append-only file of JSON lines that outlives its database. An entry is flushed inside the
 * transaction that it describes, so the database never holds a change that the journal lacks.
 */
export class Journal<Event> {
  readonly path: string;
  readonly #fs: FileSystem;

  constructor(fs: FileSystem, path: string) {
    this.#fs = fs;
    this.path = path;
  }

  /** Begins the file, unless it has been begun. */
  create(now: Seconds): void {
    const folder = this.path.replace(/[^/\\]+$/, '');
    this.#fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (this.#using(this.path, 'a', (file) => this.#fs.fstatSync(file).size) > 0) return;
    this.#write({ format: FORMAT, version: VERSION, started: now });
    this.#using(folder, 'r', (entries) => this.#fs.fsyncSync(entries));
  }

  /** Returns the position to store in the same transaction. */
  append(after: JournalPosition | undefined, now: Seconds, events: Event[]): JournalPosition {
    if (!this.#fs.existsSync(this.path)) {
      throw new UserError(
        `The journal ${this.path} has gone. Put it back: nothing can change without it.`,
      );
    }
    const position = { id: newRevision(), time: now };
    this.#write({ ...position, after: after?.id ?? null, events });
    return position;
  }

  /** The entries after a position or, where the journal does not have it, those of a later time. */
  since(position: JournalPosition | undefined): Required<JournalTail<Event>> {
    let entries: JournalEntry<Event>[] = [];
    let found = position === undefined;
    let started: Seconds | undefined;
    for (const text of this.#lines()) {
      const { success, output: line } = v.safeParse(LineSchema, text);
      // A line that a crash cut short was never committed. Any other loss shows as a gap below.
      if (!success) continue;
      if ('format' in line) {
        if (line.version > VERSION) {
          throw new UserError(`${this.path} was written by a newer Kepler. Upgrade to read it.`);
        }
        started ??= line.started;
      } else if (line.id === position?.id) {
        [entries, found] = [[], true];
      } else {
        if (!found && line.after === position?.id) [entries, found] = [[], true];
        // Two entries that follow the same one: the first one's transaction was rolled back.
        if (entries.at(-1)?.after === line.after) entries.pop();
        if (found || line.time > (position?.time ?? 0)) entries.push(line as JournalEntry<Event>);
      }
    }
    if (started === undefined) throw new UserError(`${this.path} is not a journal of Kepler's.`);
    const linked = entries.every(
      ({ after }, index) => after === ((entries[index - 1] ?? position)?.id ?? null),
    );
    return { entries, whole: found && linked, started };
  }

  /** As `since`, but at no cost in the usual case that the database is up to date. */
  unapplied(position: JournalPosition | undefined): JournalTail<Event> {
    return position && this.#endsAt(position) ? { entries: [], whole: true } : this.since(position);
  }

  /** Every event in the file, one line at a time, also those of a transaction that was rolled back. */
  *events(): Generator<Event> {
    for (const text of this.#lines()) {
      const { success, output: line } = v.safeParse(LineSchema, text);
      if (success && 'events' in line) yield* line.events as Event[];
    }
  }

  #endsAt({ id }: JournalPosition): boolean {
    return this.#using(this.path, 'r', (file) => {
      const { size } = this.#fs.fstatSync(file);
      const tail = this.#read(file, Math.max(0, size - CHUNK_BYTES));
      const line = tail.subarray(tail.lastIndexOf(NEWLINE, -2) + 1);
      return new TextDecoder().decode(line).startsWith(`{"id":"${id}"`);
    });
  }

  #write(line: object): void {
    this.#using(this.path, 'a+', (file) => {
      const { size } = this.#fs.fstatSync(file);
      const torn = size > 0 && this.#read(file, size - 1, 1)[0] !== NEWLINE;
      this.#fs.appendFileSync(file, `${torn ? '\n' : ''}${JSON.stringify(line)}\n`);
      this.#fs.fsyncSync(file);
    });
  }

  *#lines(): Generator<string> {
    const file = this.#fs.openSync(this.path, 'r');
    try {
      const decoder = new TextDecoder();
      let rest = '';
      for (let at = 0, chunk; (chunk = this.#read(file, at)).length > 0; at += chunk.length) {
        const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
        rest = lines.pop() ?? '';
        yield* lines;
      }
      yield rest;
    } finally {
      this.#fs.closeSync(file);
    }
  }

  #read(file: number, at: number, most = CHUNK_BYTES): Uint8Array {
    const bytes = new Uint8Array(most);
    return bytes.subarray(0, this.#fs.readSync(file, bytes, 0, most, at));
  }

  #using<T>(path: string, flags: string, work: (file: number) => T): T {
    const file = this.#fs.openSync(path, flags, 0o600);
    try {
      return work(file);
    } finally {
      this.#fs.closeSync(file);
    }
  }
}
