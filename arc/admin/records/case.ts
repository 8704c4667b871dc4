import type { Content, Item } from '../../../core/record.ts';
import type { Entry } from '../../catalogue/catalogue.ts';
import type { Offer } from '../../catalogue/offers.ts';
import { Absent, type Visit } from '../page/visit.ts';

/** All that Arc has under one key. */
export interface Case {
  key: string;
  source: string;
  title: string;
  entry: Entry | undefined;
  /** What readers see, or would see but for a takedown or a block. */
  accepted: Content | undefined;
  offer: Offer | undefined;
  /** The reason, if it is taken down. */
  takedown: string | undefined;
  blocked: boolean;
}

export function titleOf(item: Item | undefined): string {
  if (!item || item.withdrawn) return 'A withdrawn record';
  return item.content.metadata.title || 'Untitled';
}

export function casePath(key: string): string {
  return `/admin/records/${key}`;
}

export function caseIn({ parts, params }: Visit): Case {
  const { catalogue, offers, moderation, database } = parts;
  const key = params.text('key');
  const [entry, item, offer] = [catalogue.byKey(key), catalogue.accepted(key), offers.byKey(key)];
  const source = entry?.source ?? offer?.source;
  if (!source) throw new Absent('There is no such record.');
  const sql = 'SELECT reason FROM removals WHERE record = ? AND reason IS NOT NULL';
  return {
    key,
    source,
    title: titleOf(offer?.item ?? item),
    entry,
    accepted: item?.withdrawn === false ? item.content : undefined,
    offer,
    takedown: entry && database.column<string>(sql, entry.id)[0],
    blocked: moderation.blockOf(source) !== undefined,
  };
}
