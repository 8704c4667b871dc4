// Hashes by which a takedown is recognised where its record comes again under another key.
import { hash } from 'node:crypto';
import { allFiles, type Item } from '../../core/record.ts';
import { type FirstOrigin, originName } from './works.ts';

/** What a record's copies are known by. */
export interface Marked {
  marks: string[];
  /** Its `originKey`, by which they are found. */
  origin: number;
}

function mark(...parts: string[]): string {
  return hash('sha256', parts.join('\n')).slice(0, 32);
}

export function fileMark(source: string, sha256: string): string {
  return mark('file', source, sha256);
}

/** For an archivelet that publishes a taken-down file in another record. */
export function fileMarks(source: string, item: Item | undefined): string[] {
  const files = item?.withdrawn === false ? allFiles(item.content) : [];
  return files.map(({ sha256 }) => fileMark(source, sha256));
}

/**
 * For the same record from a second address or through another aggregator. A repository may give
 * each of its addresses as its own, and many share identifiers, so the title has to agree then.
 */
export function originMarks(origin: FirstOrigin, item: Item): string[] {
  const title = item.withdrawn ? '' : item.content.metadata.title.toLowerCase();
  return [
    mark('origin', originName(origin)),
    ...(title ? [mark('title', origin.identifier, title)] : []),
  ];
}
