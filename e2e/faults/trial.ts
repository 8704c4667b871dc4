import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { removeFolder, scratchFolder } from '../support/server.ts';
import { Command, type Ending } from './command.ts';

/** Kills of one piece of work, before it may finish and is checked in full. */
const IN_A_ROW = 12;
/** The most of the work that a run does before its kill, if the next run goes on from there. */
const STRIDE = 1 / 3;

export interface Disturbance {
  /** Whether a rerun goes on where the last run stopped, and so has fewer steps left. */
  resumes: boolean;
  /** Gives true if the kill came so late that nothing is left to do. */
  afterKill: (isFirst: boolean) => Promise<boolean | void> | void;
}

/** One victim's kills: their seeded moments, their count, and the processes and folders they need. */
export class Trial {
  kills = 0;
  /** The runs that ended before their moment came. They are no kills. */
  misses = 0;
  /** Further counts for the summary. */
  readonly #tallies = new Map<string, number>();
  readonly #wanted: number;
  readonly #seed: string;
  readonly #root = scratchFolder();
  readonly #commands = new Set<Command>();
  /** How many steps the work has, as far as finished runs show. */
  #span = 0;
  #draws = 0;
  #paths = 0;

  constructor(wanted: number, seed: string) {
    this.#wanted = wanted;
    this.#seed = seed;
    mkdirSync(this.temporary);
  }

  /** What the commands take for the system's temporary folder. */
  get temporary(): string {
    return join(this.#root, 'tmp');
  }

  get goesOn(): boolean {
    return this.kills < this.#wanted;
  }

  get summary(): string {
    const counts = [
      [`of ${this.#wanted} kills`, this.kills],
      ['too late to count', this.misses],
      ...this.#tallies,
    ];
    return `${this.#seed}: ${counts.map(([name, count]) => `${count} ${name}`).join(', ')}`;
  }

  /** A seeded whole number below `limit`. */
  draw(limit: number): number {
    const bytes = hash('sha256', `${this.#seed} ${this.#draws++}`, 'buffer');
    return Math.floor((bytes.readUInt32BE() / 2 ** 32) * limit);
  }

  /** The step for a kill, never the last. Undefined until a run has been measured. */
  moment(share = 1): number | undefined {
    return this.#span > 0 && this.goesOn ? 1 + this.draw((this.#span - 1) * share) : undefined;
  }

  /** Notes the steps of a run that did all its work with no kill. */
  measure(steps: number): void {
    this.#span = steps;
  }

  countKill(): void {
    if (++this.kills % 25 === 0) console.log(`  ${this.summary}`);
  }

  tally(name: string): void {
    this.#tallies.set(name, (this.#tallies.get(name) ?? 0) + 1);
  }

  /** A path at which nothing is yet. */
  path(name: string): string {
    return join(this.#root, `${name}-${++this.#paths}`);
  }

  start(args: string[]): Command {
    const command = new Command(args, this.path('limit'), { TMPDIR: this.temporary });
    this.#commands.add(command);
    void command.ended.then(() => this.#commands.delete(command));
    return command;
  }

  /** Runs a command that must succeed. */
  async run(args: string[]): Promise<Ending & { steps: number }> {
    const command = this.start(args);
    const ending = await command.ended;
    expect(ending.code, `kepler ${args.join(' ')}\n${ending.stdout}${ending.stderr}`).toBe(0);
    return { ...ending, steps: command.steps };
  }

  /** Kills a command and runs it again, until it finishes. A trial's first run is only measured. */
  async disturb(args: string[], { resumes, afterKill }: Disturbance): Promise<Ending> {
    for (let row = 0; ; row++) {
      const moment = row < IN_A_ROW ? this.moment(resumes ? STRIDE : 1) : undefined;
      const command = this.start(args);
      if (moment) command.after(moment, () => command.kill());
      const ending = await command.ended;
      if (command.child.signalCode === 'SIGKILL') {
        this.countKill();
        if (await afterKill(row === 0)) return ending;
        continue;
      }
      expect(ending.code, `After ${row} kills:\n${ending.stdout}${ending.stderr}`).toBe(0);
      if (moment) this.misses++;
      // The longest counts, so that the last steps of each kind of run are met too.
      if (row === 0) this.measure(Math.max(this.#span, command.steps));
      return ending;
    }
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.#commands].map((command) => command.kill()));
    removeFolder(this.#root);
  }
}
