// A withdrawal leaves nothing of a record on any server. Its seal therefore has an annex of traces,
// by which a folder that still has the files knows them, and does not publish them anew.
import { fingerprintOf } from '../metadata/fingerprint.ts';
import { type Content, versionsOf } from '../record.ts';
import { annexOf } from './annex.ts';
import type { StoredRecord } from './tables.ts';

/** Keeps a seal small. The latest versions come first. */
const MAX_TRACES = 1000;

/** `main` is the hash of a version's first file, and `file` that of any. */
export function traceOf(kind: 'title' | 'main' | 'file', value: string): string {
  return fingerprintOf(kind, value).slice(0, 16);
}

export function tracesOf(content: Content): string[] {
  const traces = versionsOf(content)
    .toReversed()
    .flatMap(({ metadata, files }) => [
      traceOf('title', metadata.title),
      ...files.slice(0, 1).map(({ sha256 }) => traceOf('main', sha256)),
      ...files.map(({ sha256 }) => traceOf('file', sha256)),
    ]);
  return [...new Set(traces)].slice(0, MAX_TRACES);
}

/** From the record's content if this device has it, and else from its withdrawal's seal. */
export function tracesIn({ item, withdrawnContent }: StoredRecord, secrets: string[]): string[] {
  const content = item.withdrawn ? withdrawnContent : item.content;
  return content ? tracesOf(content) : (annexOf(item.seal, secrets)?.traces ?? []);
}
