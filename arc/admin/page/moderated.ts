import type { Content, Item } from '../../../core/record.ts';
import { withCorrections } from '../../catalogue/correction.ts';
import type { Target } from '../../community/correcting.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import { quoted } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { Absent, type AdminContext } from './context.ts';

export function titleOf(t: Messages, item: Item | undefined): string {
  if (!item) return t.review.notBack;
  return item.withdrawn ? t.review.withdrawn : item.content.metadata.title || t.untitled;
}

export function contentOf(item: Item | undefined): Content | undefined {
  return item?.withdrawn === false ? item.content : undefined;
}

/** The author's last word, whether readers see it or not, with the corrections that hold for it. */
export function latestOf(record: ModeratedRecord | undefined): Item | undefined {
  const item = record?.submission?.latest.item ?? record?.accepted;
  return withCorrections(item, record?.corrections ?? []);
}

export function acceptedOf(record: ModeratedRecord | undefined): Item | undefined {
  return withCorrections(record?.accepted, record?.corrections ?? []);
}

export function quotedTitle(t: Messages, record: ModeratedRecord, of: Target = 'waiting'): string {
  return quoted(t, titleOf(t, of === 'listed' ? acceptedOf(record) : latestOf(record)));
}

export function adminRecordPath(key: string): string {
  return `/admin/records/${key}`;
}

export function correctionPath(key: string, target: Target): string {
  return `${adminRecordPath(key)}/${target === 'listed' ? 'correct' : 'correct-and-approve'}`;
}

export function recordIn(context: AdminContext): ModeratedRecord {
  const { t, params } = context;
  const record = context.moderation.find(params.text('key'));
  if (!record) throw new Absent(t.review.absent);
  return record;
}
