import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { isLocked, tryLock } from '../../arc/background/locks.ts';
import { UserError } from '../../core/user-error.ts';
import { writeWhole } from '../system/durable-files.ts';

export const LOCKS = 'locks';
export const ROLES = ['arc', 'relay'] as const;
export type Role = (typeof ROLES)[number];

const AddressesSchema = v.object({ localUrl: v.string(), publicUrl: v.string() });
/** What a running server tells `kepler doctor` of itself. */
export type Addresses = v.InferOutput<typeof AddressesSchema>;

function addressesPath(folder: string, role: Role): string {
  return join(folder, LOCKS, `${role}.json`);
}

export function folderInUse(folder: string): UserError {
  return new UserError(`Another Kepler is using ${folder}. Stop it, or choose another --data.`);
}

/** Keeps a second server off one role's data, and returns the function that lets go. */
export function lockRole(folder: string, role: Role): () => void {
  const release = tryLock(folder, role);
  if (!release) throw folderInUse(folder);
  return release;
}

/** The locks that are held: a server's are named for its roles, a harvest's for its source. */
export function heldLocks(folder: string): string[] {
  const path = join(folder, LOCKS);
  const names = existsSync(path) ? readdirSync(path) : [];
  // A lock is a file of no bytes.
  const isLock = (name: string): boolean =>
    statSync(join(path, name), { throwIfNoEntry: false })?.size === 0;
  return names.filter((name) => isLock(name) && isLocked(folder, name));
}

export function writeAddresses(folder: string, role: Role, addresses: Addresses): void {
  const [path, text] = [addressesPath(folder, role), JSON.stringify(addresses)];
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeWhole(path, text);
}

export function hasRun(folder: string, role: Role): boolean {
  return existsSync(addressesPath(folder, role));
}

export function runningServers(folder: string): Addresses[] {
  return ROLES.filter((role) => hasRun(folder, role) && isLocked(folder, role)).flatMap((role) => {
    const text = readFileSync(addressesPath(folder, role), 'utf8');
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), AddressesSchema), text);
    return parsed.success ? [parsed.output] : [];
  });
}
