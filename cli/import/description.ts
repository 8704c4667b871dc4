// What a source's description changes in a record that the folder may have already.
import { fieldsOf } from '../../core/archivelet/fields.ts';
import { digestsOf } from '../../core/intake/description.ts';
import type { Metadata } from '../../core/metadata/metadata.ts';
import type { Digests, Memory } from './memory.ts';
import { type RecordJson, setField } from './record-folders.ts';
import type { Speaker } from './statements.ts';

const [TYPE, TITLE] = ['metadata.type', 'metadata.title'];

function valuesOf(metadata: Metadata): Map<string, unknown> {
  return fieldsOf({ metadata, files: [], embargo: '' });
}

function saidIn(metadata: Metadata): Digests {
  const digests = digestsOf(metadata);
  if (metadata.type === 'other') delete digests[TYPE];
  return digests;
}

export interface Description extends Speaker {
  metadata: Metadata;
  /** What it lacks has not been removed. */
  isPartial: boolean;
}

export interface Redescribed {
  /** The fields in which a change of the source's was passed over for an edit. */
  clashes: string[];
  /** The values that have gone with the source's, by field. */
  removed: Map<string, unknown>;
}

/**
 * Of two kinds of source the first holds, and the second fills its gaps. A source that has changed
 * its word is followed, also where it has removed a value, unless `isPartial`. A field that was
 * edited or emptied in the folder always stays so.
 */
export function redescribe(
  json: RecordJson,
  current: Metadata | undefined,
  memory: Memory,
  { kind, metadata, isPartial, isRepeated }: Description,
): Redescribed {
  const [now, said] = [current ? saidIn(current) : {}, saidIn(metadata)];
  const before = memory.said[kind];
  const isStandIn = (path: string): boolean =>
    Object.keys(memory.said).length > 0 && Object.values(memory.said).every((each) => !each[path]);
  const { clashes, removed }: Redescribed = { clashes: [], removed: new Map() };
  const [values, old] = [valuesOf(metadata), valuesOf(current ?? metadata)];
  for (const path of Object.keys({ ...said, ...before })) {
    if (said[path] === now[path] || said[path] === before?.[path]) continue;
    // A source can take back only the very value that it gave.
    if (!said[path] && (isPartial || path === TITLE || before?.[path] !== memory.written[path]))
      continue;
    const [field, isOwnWord] = [path.replace('metadata.', ''), before?.[path] !== undefined];
    if (now[path] !== memory.written[path]) {
      if (before) clashes.push(field);
    } else if (!now[path] || isOwnWord || isStandIn(path)) {
      setField(json, path, values.get(path));
      if (!said[path]) removed.set(field, old.get(path));
    }
  }
  // Or the next run would take what only a record's second entry has as removed from its first.
  const own = Object.entries(said).filter(([path]) => before?.[path]);
  memory.said[kind] = isRepeated && before ? { ...before, ...Object.fromEntries(own) } : said;
  return { clashes, removed };
}

/** Notes the values that have just been written, as they will be read again. */
export function rememberWritten(
  memory: Memory,
  before: Metadata | undefined,
  after: Metadata,
): void {
  const [old, now] = [before ? saidIn(before) : {}, saidIn(after)];
  for (const path of Object.keys(old)) if (!now[path]) delete memory.written[path];
  for (const [path, digest] of Object.entries(now))
    if (digest !== old[path]) memory.written[path] = digest;
}
