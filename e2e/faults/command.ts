import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv, KEPLER } from '../support/server.ts';

const STEPS = join(import.meta.dirname, 'steps.js');

export interface Ending {
  /** Null for a command that was killed. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The built `kepler` command, with the steps of its work counted by `steps.js`. */
export class Command {
  steps = 0;
  readonly ended: Promise<Ending>;
  readonly child: ChildProcess;
  readonly #limitPath: string;
  #due: { step: number; act: () => unknown } | undefined;

  constructor(args: string[], limitPath: string, env: NodeJS.ProcessEnv) {
    this.#limitPath = limitPath;
    this.release();
    this.child = spawn(process.execPath, ['--import', STEPS, KEPLER, ...args], {
      env: cleanEnv({ ...env, STEP_LIMIT: limitPath }),
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    this.child.stdout!.on('data', (text) => (output.stdout += text));
    this.child.stderr!.on('data', (text) => (output.stderr += text));
    this.child.stdio[3]!.on('data', (marks: Buffer) => {
      this.steps += marks.length;
      const due = this.#due;
      if (!due || this.steps < due.step) return;
      this.#due = undefined;
      due.act();
    });
    this.ended = once(this.child, 'close').then(([code]) => ({ code, ...output }));
  }

  get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Acts once so many more steps have begun. The command begins no further one until `release`. */
  after(steps: number, act: () => unknown): void {
    this.#due = { step: this.steps + steps, act };
    writeFileSync(this.#limitPath, String(this.#due.step));
  }

  release(): void {
    this.#due = undefined;
    writeFileSync(this.#limitPath, 'Infinity');
  }

  kill(): Promise<Ending> {
    this.child.kill('SIGKILL');
    return this.ended;
  }
}
