import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { lastWords } from './installer.ts';

export interface GuardedProcess {
  readonly pid: number | undefined;
  /** Resolves, never rejects, with one line on why the process ended. */
  readonly ended: Promise<string>;
  kill(): Promise<void>;
}

/**
 * The shell leaves a watcher blocked on our pipe and then becomes the program. However we end,
 * even by SIGKILL, the kernel closes the pipe and the watcher kills its own process group.
 */
const guardScript = 'exec 3<&0; (read -r _ <&3; kill -KILL 0) 2>/dev/null & exec "$@" 3<&-';

/** Starts a program that neither outlives this process nor keeps it alive. */
export function spawnGuarded(
  words: readonly string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
): GuardedProcess {
  // Windows needs no guard: there Node's children are in a job that ends with their parent.
  const guarded = process.platform !== 'win32';
  const [command = '', ...args] = guarded ? ['/bin/sh', '-c', guardScript, 'sh', ...words] : words;
  const child = spawn(command, args, {
    ...options,
    // The watcher must have a group of its own to kill. It also keeps Ctrl-C from looking like a crash.
    detached: guarded,
    stdio: ['pipe', 'ignore', 'pipe'],
  });

  let output = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-2000);
  });
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => {
      resolve(error.message);
    });
    child.on('close', (code, signal) => {
      resolve(signal ?? (lastWords(output) || `exit code ${String(code)}`));
    });
  });

  const handles = [child, ...[child.stdin, child.stderr].filter((pipe) => pipe instanceof Socket)];
  for (const handle of handles) handle.unref();

  return {
    pid: child.pid,
    ended,
    async kill(): Promise<void> {
      for (const handle of handles) handle.ref();
      // Meilisearch's writes are transactions, so waiting for a polite exit would save nothing.
      child.kill('SIGKILL');
      await ended;
    },
  };
}
