import { type Clock, DAY, formatTime, type Seconds } from './time.ts';

/** A step of up to this much is an ordinary correction. */
const TOLERANCE: Seconds = 120;
/** A longer time between two readings cannot be told from a clock that is wrong. */
const MAX_GAP: Seconds = 7 * DAY;
const STEADY_ENOUGH: Seconds = DAY;

/** Why the system's clock is not believed yet. */
export interface ClockDoubt {
  /** What it reads, and the latest time that is surely past. */
  wall: Seconds;
  trusted: Seconds;
  /** How long it has run without a jump. */
  steady: Seconds;
}

/** What outlasts a restart. */
export interface ClockState {
  trusted: Seconds;
  doubt?: Omit<ClockDoubt, 'trusted'>;
}

export interface TimeSources {
  /** The system's clock, which anyone can set. */
  wall: Clock;
  /** Seconds since any moment, from a counter that nobody can set. */
  elapsed: () => number;
}

function describeDoubt({ wall, trusted }: ClockDoubt): string {
  return `The clock says ${formatTime(wall)}, but the last time that Kepler is sure of is ${formatTime(trusted)}. Embargo endings and timed deletions wait until it has run steadily for a day, or the administrator confirms it.`;
}

/**
 * The server's time. A jump of the running clock is not followed, since the elapsed time shows it
 * up. A long gap at a start is followed, since it may be a shutdown, but ends no embargo yet.
 */
export class Timekeeper {
  readonly #sources: TimeSources;
  readonly #report: (message: string) => void;
  #wall: Seconds;
  #elapsed: number;
  #trusted: Seconds;
  /** Where the last run's time would be by now, had the server never stopped. */
  #carried: Seconds;
  #doubt: { steady: Seconds; followsWall: boolean } | undefined;

  constructor(
    sources: TimeSources,
    saved: ClockState | undefined,
    report: (message: string) => void,
  ) {
    this.#sources = sources;
    this.#report = report;
    const wall = (this.#wall = this.#trusted = sources.wall());
    this.#elapsed = sources.elapsed();
    this.#carried = saved?.trusted ?? wall;
    const gap = wall - this.#carried;
    const doubted = saved?.doubt;
    const stillDoubted = doubted && Math.abs(gap) > TOLERANCE && isSoonAfter(doubted.wall, wall);
    if (stillDoubted || Math.abs(gap) > MAX_GAP) {
      this.#trusted = this.#carried;
      this.#beginDoubt(gap > 0, stillDoubted ? doubted.steady : 0);
    } else if (gap < -TOLERANCE) {
      report(`The clock has gone back from ${formatTime(this.#carried)} to ${formatTime(wall)}.`);
    }
  }

  /** For datestamps, schedules and all else that can be put right later. */
  readonly now: Clock = () => {
    this.#read();
    return this.#doubt?.followsWall === false ? Math.floor(this.#trusted) : this.#wall;
  };

  /** For what cannot be undone: the end of an embargo, and deletions by age. */
  readonly trusted: Clock = () => Math.min(this.now(), Math.floor(this.#trusted));

  get doubt(): ClockDoubt | undefined {
    const trusted = this.trusted();
    return this.#doubt && { wall: this.#wall, trusted, steady: Math.floor(this.#doubt.steady) };
  }

  get state(): ClockState {
    return { trusted: this.trusted(), doubt: this.doubt };
  }

  /** The administrator's word that it was `time` just now. A clock that disagrees stays in doubt. */
  confirm(time: Seconds): void {
    this.#read();
    if (this.#doubt && Math.abs(this.#wall - time) <= TOLERANCE) this.#believe();
  }

  #read(): void {
    const wall = this.#sources.wall();
    if (wall === this.#wall) return;
    const [before, elapsed] = [this.#wall, this.#sources.elapsed()];
    const passed = elapsed - this.#elapsed;
    [this.#wall, this.#elapsed] = [wall, elapsed];
    const jump = wall - before - passed;
    // A machine that slept this long is treated as one that was shut down.
    if (passed > MAX_GAP) return this.#beginDoubt(true);
    this.#trusted += passed;
    this.#carried += passed;

    if (Math.abs(jump) > TOLERANCE) {
      if (this.#isCorrection(before + passed, wall)) this.#believe();
      else this.#beginDoubt(this.#doubt?.followsWall ?? false);
    } else if (!this.#doubt) this.#trusted = wall;
    else if ((this.#doubt.steady += passed) >= STEADY_ENOUGH) this.#believe();
  }

  /** Whether a jump ends a doubt, or shows that the reading at the start was the wrong one. */
  #isCorrection(from: Seconds, to: Seconds): boolean {
    if (this.#doubt && Math.abs(to - this.#trusted) <= TOLERANCE) return true;
    if (!isSoonAfter(this.#carried, to)) return false;
    const wasBehind = from < this.#carried - TOLERANCE;
    return wasBehind || (to < from && this.#doubt?.followsWall !== false);
  }

  #beginDoubt(followsWall: boolean, steady = 0): void {
    this.#doubt = { followsWall, steady };
    this.#report(describeDoubt({ wall: this.#wall, trusted: Math.floor(this.#trusted), steady }));
  }

  #believe(): void {
    [this.#doubt, this.#trusted, this.#carried] = [undefined, this.#wall, this.#wall];
    this.#report(`The clock has changed, and Kepler now goes by it: ${formatTime(this.#wall)}.`);
  }
}

function isSoonAfter(earlier: Seconds, time: Seconds): boolean {
  return time >= earlier - TOLERANCE && time <= earlier + MAX_GAP;
}
