import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../core/user-error.ts';
import { DatabaseReader } from '../database-reader.ts';
import { REGISTRY } from '../databases.ts';
import { heldLocks, type Role, ROLES } from '../folder-locks.ts';
import type { PartName } from '../../settings/settings.ts';
import { hasHad } from './inference.ts';
import { readMarker, writeMarker } from './marker.ts';
import { type Part, partsOf, type PartState, stateOf } from './parts.ts';

/** A part that the folder should have, and has not. */
export interface Fault extends Part {
  state: PartState;
}

const HOLDS: Record<PartName, string> = {
  catalogue: 'It holds the records and the decisions on them.',
  cache: "It holds the copies of the authors' files.",
  registry:
    'It holds the authors\' keys. If you moved it to run the relay apart, run "kepler arc" on this folder.',
  journal: 'It keeps what was withdrawn or taken down from coming back in a restore.',
};

/** What a command that runs a role lacks or, without `toRun`, what backup and doctor miss of it. */
export function faultsOf(reader: DatabaseReader, role: Role, toRun: boolean): Fault[] {
  const marker = readMarker(reader.folder, role);
  if (marker?.moved && !toRun) return [];
  return partsOf(role)
    .map((part) => ({ ...part, state: stateOf(reader, part) }))
    .filter(({ state }) => state !== 'present')
    .filter((part) => (marker ? marker.parts.includes(part.name) : hasHad(reader, part, toRun)));
}

export function describeFault(folder: string, { name, path, state }: Fault): string {
  return [
    `${join(folder, path)} is ${state}. ${HOLDS[name]}`,
    'If it was moved, or its disk is not mounted, put it back.',
    `If you have a backup: kepler restore BACKUP --data ${folder} --replace`,
    `If it is gone for good: kepler accept-loss ${name} --data ${folder}`,
  ].join('\n');
}

/** Throws unless the roles that are to run, or with none given the whole folder, have their parts. */
export function requireParts(reader: DatabaseReader, toRun?: Role[]): void {
  const faults = (toRun ?? ROLES).flatMap((role) => faultsOf(reader, role, toRun !== undefined));
  if (faults.length === 0) return;
  const texts = faults.map((fault) => describeFault(reader.folder, fault).replaceAll('\n', '\n  '));
  throw new UserError([...texts, 'Nothing was changed.'].join('\n'));
}

function presentParts(reader: DatabaseReader, role: Role): PartName[] {
  return partsOf(role)
    .filter((part) => stateOf(reader, part) === 'present')
    .map(({ name }) => name);
}

/** From now on the folder should have those of a role's parts that it has, and any in `also`. */
export function expectParts(folder: string, role: Role, also: PartName[] = []): void {
  const names = new Set([...presentParts(new DatabaseReader(folder), role), ...also]);
  const parts = partsOf(role).flatMap(({ name }) => (names.has(name) ? [name] : []));
  writeMarker(folder, role, { parts });
}

/**
 * For an Arc that has logged in to a relay. If that relay does not run from this folder, a registry
 * that is not here was moved rather than lost.
 */
export function noteMovedRelay(folder: string): void {
  if (existsSync(join(folder, REGISTRY)) || heldLocks(folder).includes('relay')) return;
  const faults = faultsOf(new DatabaseReader(folder), 'relay', false);
  if (faults.length > 0) writeMarker(folder, 'relay', { parts: ['registry'], moved: true });
}
