import { DAY, type Seconds } from '../../core/time.ts';
import { type BackupFailure, type GoodBackup, type BackupOrigin, type Note } from './notes.ts';
import { readNote, writeNote } from './notes.ts';

const HOUR: Seconds = 3600;
/** With no schedule, this leaves room for a weekly `kepler backup`. */
const UNSCHEDULED_LIMIT: Seconds = 8 * DAY;

/** Where the server makes backups by itself, how often, and how long it keeps them. */
export interface BackupPlan {
  folder: string;
  every: Seconds;
  keep: Seconds;
}

export interface BackupState {
  /** A backup has succeeded, or there is a schedule that has not failed. */
  isSetUp: boolean;
  lastGood: GoodBackup | undefined;
  /** The last failure, unless a later backup has made up for it. */
  failure: BackupFailure | undefined;
  /** Never true with neither a schedule nor a backup. */
  isOverdue: boolean;
}

/** A time that a wrong clock has left in the future says nothing of a backup's age. */
export function ageOf(time: Seconds, now: Seconds): Seconds {
  return time > now + HOUR ? Infinity : now - time;
}

/** How a data folder's backups stand, whether the command or the schedule made them. */
export class BackupStatus {
  readonly plan: BackupPlan | undefined;
  readonly #dataDir: string;
  /** What a full or read-only data disk did not take. */
  readonly #unsaved: Partial<Record<BackupOrigin, Note>> = {};

  constructor(dataDir: string, plan?: BackupPlan) {
    this.#dataDir = dataDir;
    this.plan = plan;
  }

  /** Read anew each time, since the command is another process. */
  state(now: Seconds): BackupState {
    const { plan } = this;
    const [command, schedule] = [this.note('command'), this.note('schedule')];
    const [lastGood] = [schedule.good, command.good]
      .filter((good) => good !== undefined)
      .toSorted((a, b) => ageOf(a.time, now) - ageOf(b.time, now));
    const stands = (failure?: BackupFailure): BackupFailure | undefined =>
      failure && !(lastGood && ageOf(lastGood.time, now) < ageOf(failure.time, now))
        ? failure
        : undefined;
    const since = lastGood?.time ?? (plan && schedule.since);
    const limit = plan ? plan.every + Math.max(HOUR, plan.every / 4) : UNSCHEDULED_LIMIT;
    return {
      isSetUp: Boolean(lastGood ?? (plan && !schedule.failure)),
      lastGood,
      // A backup by hand does not mend the schedule.
      failure: (plan && schedule.failure) ?? stands(command.failure),
      isOverdue: since !== undefined && ageOf(since, now) > limit,
    };
  }

  note(maker: BackupOrigin): Note {
    return this.#unsaved[maker] ?? readNote(this.#dataDir, maker);
  }

  /** Returns false if the data folder cannot be written, and then only this object remembers. */
  update(maker: BackupOrigin, change: Note): boolean {
    const note = { ...this.note(maker), ...change };
    try {
      writeNote(this.#dataDir, maker, note);
      this.#unsaved[maker] = undefined;
      return true;
    } catch {
      this.#unsaved[maker] = note;
      return false;
    }
  }
}
