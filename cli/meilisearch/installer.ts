import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { UserError } from '../../core/user-error.ts';

export const installTimeoutMs = 10 * 60_000;

/** Runs a package manager silently. A failure becomes one line that ends with its last words. */
export function runInstaller(
  command: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const options = { env, timeout: installTimeoutMs, maxBuffer: Infinity };
    execFile(command, args, options, (error, _stdout, stderr) => {
      if (!error) {
        resolve();
        return;
      }
      const reason = error.killed ? 'it took too long' : lastWords(stderr || error.message);
      reject(new UserError(`${basename(command)} failed (${reason})`));
    });
  });
}

/** The end of a program's output, where the cause of a failure usually is, as one line. */
export function lastWords(output: string): string {
  return output.trim().split('\n').slice(-3).join(' ').replaceAll(/\s+/g, ' ').slice(-300);
}
