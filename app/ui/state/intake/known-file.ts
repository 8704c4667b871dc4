import { msg, str } from '@lit/localize';
import { contentOf } from '../../../../core/archivelet/library.ts';
import type { Store } from '../../../../core/archivelet/store.ts';
import type { Route } from '../navigation.ts';
import { titleOf } from '../../wording/vocabulary.ts';

export interface Place {
  text: string;
  route: Route;
}

/** Says which record or draft has a file, if any has. */
export function whereIs({ records, drafts }: Store, name: string, hash: string): Place | undefined {
  for (const record of records.values()) {
    const content = record.hashes.includes(hash) && contentOf(record);
    if (!content) continue;
    const title = titleOf(content.metadata);
    const text = record.item.withdrawn
      ? msg(str`“${name}” is already here, in the withdrawn record “${title}”.`)
      : msg(str`“${name}” is already here, in the record “${title}”.`);
    return { text, route: { view: 'record', id: record.id } };
  }
  for (const { id, version } of drafts.values()) {
    if (!version.files.some(({ sha256 }) => sha256 === hash)) continue;
    const text = msg(str`“${name}” is already here, in the draft “${titleOf(version.metadata)}”.`);
    return { text, route: { view: 'draft', id } };
  }
  return undefined;
}
