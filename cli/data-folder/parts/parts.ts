import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { JOURNAL_FILES } from '../../../core/storage/journal.ts';
import { type DatabaseReader, sizeOf } from '../database-reader.ts';
import { CACHE, cachedFiles, CATALOGUE, hasTables, REGISTRY } from '../databases.ts';
import type { Role } from '../folder-locks.ts';
import type { PartName } from '../../settings/settings.ts';

/** Something in a data folder that holds what cannot be made again. */
export interface Part {
  name: PartName;
  role: Role;
  /** Within the data folder. */
  path: string;
}

export type PartState = 'present' | 'missing' | 'empty';

const PARTS: Part[] = [
  { name: 'catalogue', role: 'arc', path: CATALOGUE },
  { name: 'cache', role: 'arc', path: CACHE },
  { name: 'journal', role: 'arc', path: JOURNAL_FILES.arc },
  { name: 'registry', role: 'relay', path: REGISTRY },
  { name: 'journal', role: 'relay', path: JOURNAL_FILES.relay },
];

export function partsOf(role: Role): Part[] {
  return PARTS.filter((part) => part.role === role);
}

/** The folders that Arc has made in the cache. They stay when their files go. */
export function cacheFolders(folder: string): string[] {
  const cache = join(folder, CACHE);
  const names = existsSync(cache) && statSync(cache).isDirectory() ? readdirSync(cache) : [];
  return names
    .filter((name) => /^([0-9a-f]{2}|set-aside)$/.test(name))
    .map((name) => join(cache, name));
}

export function namesCopies(reader: DatabaseReader): boolean {
  return cachedFiles(reader).some(({ lost }) => !lost);
}

export function stateOf(reader: DatabaseReader, part: Part): PartState {
  const path = join(reader.folder, part.path);
  if (!existsSync(path)) return 'missing';
  return hasContent(reader, part) ? 'present' : 'empty';
}

function hasContent(reader: DatabaseReader, { name, path }: Part): boolean {
  switch (name) {
    case 'catalogue':
      return hasTables(reader, CATALOGUE);
    case 'registry':
      return hasTables(reader, REGISTRY);
    case 'cache':
      return cacheFolders(reader.folder).length > 0 || !namesCopies(reader);
    case 'journal':
      return Boolean(sizeOf(join(reader.folder, path)));
  }
}
