import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Portal } from './portal.ts';
import { freePort } from './ports.ts';

export const KEPLER = resolve(import.meta.dirname, '../../dist/server/kepler.js');

export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), 'kepler-'));
}

export function removeFolder(path: string) {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/** The environment, less any setting that would point a test at a real server or data folder. */
export function cleanEnv(extra: NodeJS.ProcessEnv = {}) {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(MEILI|FORCE_COLOR|KEPLER_(?!CACHE))/.test(name),
  );
  return { ...Object.fromEntries(kept), ...extra };
}

/** Runs a program to its end. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
    execFile(program, args, { env: cleanEnv(env), maxBuffer: 2 ** 30 }, (error, stdout, stderr) =>
      done({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

export function kepler(args: string[], env: NodeJS.ProcessEnv = {}) {
  return run(process.execPath, [KEPLER, ...args], env);
}

/** A process's peak or present memory in MB, or NaN once it has ended. Linux only. */
export function memoryOf(pid: number, kind: 'VmHWM' | 'VmRSS') {
  const path = `/proc/${pid}/status`;
  return (
    Number(
      existsSync(path)
        ? new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(path, 'utf8'))?.[1]
        : NaN,
    ) / 1024
  );
}

/** The built `kepler` command as a process of its own, which can be killed and started again. */
export class KeplerProcess extends Portal {
  readonly port: number;
  data = scratchFolder();
  program = KEPLER;
  args: string[];
  env: NodeJS.ProcessEnv;
  output = '';
  #child: ChildProcess | undefined;

  private constructor(port: number, args: string[], env: NodeJS.ProcessEnv) {
    super(`http://127.0.0.1:${port}`);
    this.port = port;
    this.args = args;
    this.env = env;
  }

  /** Not yet started, so that its data folder can be filled first. */
  static async create(args = ['serve', '--search', 'embedded'], env: NodeJS.ProcessEnv = {}) {
    return new KeplerProcess(await freePort(), args, env);
  }

  static async start(...given: Parameters<typeof KeplerProcess.create>) {
    const server = await KeplerProcess.create(...given);
    await server.start();
    return server;
  }

  async start() {
    const args = [this.program, ...this.args, '--port', String(this.port), '--data', this.data];
    const child = spawn(process.execPath, args, { env: cleanEnv(this.env) });
    this.#child = child;
    await new Promise<void>((ready, reject) => {
      child.stderr.on('data', (text) => (this.output += text));
      child.stdout.on('data', (text) => {
        this.output += text;
        if (String(text).includes('is ready')) ready();
      });
      child.on('exit', () => reject(new Error(`Kepler did not start:\n${this.output}`)));
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.#child;
    if (!child || child.exitCode !== null || child.signalCode) return undefined;
    child.kill(signal);
    return (await once(child, 'exit'))[0] as number | null;
  }

  async restart(signal?: NodeJS.Signals) {
    await this.stop(signal);
    await this.start();
  }

  get pid() {
    return this.#child!.pid!;
  }

  peakMemory() {
    return memoryOf(this.pid, 'VmHWM');
  }

  /** In seconds, so far. Linux only. */
  processorTime() {
    const fields = readFileSync(`/proc/${this.pid}/stat`, 'utf8').split(' ');
    return (Number(fields[13]) + Number(fields[14])) / 100;
  }

  async dispose() {
    await this.stop();
    removeFolder(this.data);
  }
}
