// Which values an import may replace, and with what.
import { canonical, same } from '../metadata/canonical.ts';
import { fieldsOf, withFieldsOf } from '../archivelet/fields.ts';
import type { Imported } from '../archivelet/imports.ts';
import { isBlank, type Metadata } from '../metadata/metadata.ts';
import { tidyMetadata } from '../metadata/tidy.ts';
import type { Version } from '../record.ts';
import { digestOf } from './likeness.ts';
import { authorKey } from './signature.ts';

type Filled = NonNullable<Imported['filled']>;

function versionOf(metadata: Metadata): Version {
  return { metadata, files: [], embargo: '' };
}

/** The values that are not empty, by path. */
function valuesOf(metadata: Metadata): Map<string, unknown> {
  const values = [...fieldsOf(versionOf(metadata))];
  return new Map(values.filter(([, value]) => !isBlank(value)));
}

function taking(metadata: Metadata, source: Metadata, paths: string[]): Metadata {
  if (paths.length === 0) return metadata;
  return withFieldsOf(versionOf(metadata), versionOf(source), paths).metadata;
}

/** Of the values as they would be published, so that publishing changes none. */
export function digestsOf(metadata: Metadata): Filled {
  const values = [...valuesOf(tidyMetadata(metadata))];
  return Object.fromEntries(values.map(([path, value]) => [path, digestOf(canonical(value))]));
}

/** The paths of the fields that the author has typed in, changed or emptied. */
export function typedIn(metadata: Metadata, filled: Filled): string[] {
  const now = digestsOf(metadata);
  return Object.keys({ ...filled, ...now }).filter((path) => now[path] !== filled[path]);
}

/** Of two exports of one work the first holds, and the second gives what that lacks. */
export function completed(first: Metadata, second: Metadata): Metadata {
  const known = valuesOf(first);
  if (first.type === 'other') known.delete('metadata.type');
  const lacking = [...valuesOf(second).keys()].filter((path) => !known.has(path));
  return taking(first, second, lacking);
}

export interface Redescription {
  metadata: Metadata;
  /** The paths of the fields that have changed. */
  fields: string[];
  filled: Filled;
}

/**
 * What a record says once it has met an entry. What was guessed from a file gives way, what an
 * earlier entry gave is completed, and what the author typed stays.
 */
export function redescribed(
  current: Metadata,
  { filled = {}, entries, files }: Imported,
  entry: Metadata,
): Redescription {
  let wanted = entries.length > 0 ? completed(current, entry) : entry;
  if (wanted === current) return { metadata: current, fields: [], filled };
  const typed = typedIn(current, filled);
  if (entries.length === 0 && typed.length > 0) {
    // The author has worked on this form, and so has seen and kept what the entry is silent on.
    wanted = completed(entry, current);
    const namesNobody = Object.values(files).every(({ author }) => !author);
    const surnames = ({ creators }: Metadata): string[] => creators.map(authorKey);
    // Their own name stood in, and they have typed that too.
    if (namesNobody && same(surnames(current), surnames(entry))) {
      wanted = { ...wanted, creators: current.creators };
    }
  }
  const [before, after] = [digestsOf(current), digestsOf(wanted)];
  const fields = Object.keys({ ...after, ...before }).filter(
    (path) => before[path] !== after[path] && !typed.includes(path),
  );
  const kept = Object.entries(filled).filter(([path]) => !fields.includes(path));
  const taken = Object.entries(after).filter(([path]) => fields.includes(path));
  return {
    metadata: taking(current, wanted, fields),
    fields,
    filled: Object.fromEntries([...kept, ...taken]),
  };
}
