import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';

export const emulatorPackages = ['qemu-user-static', 'libc6-amd64-cross'] as const;

/** Where libc6-amd64-cross puts the x86-64 loader and C library. */
const libraryRoot = '/usr/x86_64-linux-gnu';

/** The words that, put before an x86-64 Linux binary, run it on another processor. */
export function findEmulator(env: NodeJS.ProcessEnv): string[] | undefined {
  if (!existsSync(join(libraryRoot, 'lib', 'libc.so.6'))) return undefined;
  const search = { path: env['PATH'] ?? '', nothrow: true } as const;
  const qemu = which.sync('qemu-x86_64-static', search) ?? which.sync('qemu-x86_64', search);
  return qemu ? [qemu, '-L', libraryRoot] : undefined;
}
