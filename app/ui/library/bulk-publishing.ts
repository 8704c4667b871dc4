import { msg, str } from '@lit/localize';
import { isReviewed } from '../../../core/archivelet/moderation.ts';
import { publish } from '../../../core/archivelet/publishing.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { inBatches } from '../state/batches.ts';
import { formatCount } from '../wording/formats.ts';
import { describeRecordLimit } from '../wording/problems.ts';
import { reasonToWait } from './waiting.ts';

/** Publishes stored drafts, but none that its author must look at first. Returns how many stay drafts. */
export async function publishDrafts(
  archivelet: Archivelet,
  ids: string[],
  advance: (count: number) => void,
): Promise<number> {
  const { store, autosave } = archivelet;
  if (!(await autosave.flush())) throw autosave.failure?.error;
  let refused = 0;
  for (const part of inBatches(ids)) {
    const waits = (id: string): boolean => {
      const draft = store.drafts.get(id);
      return draft !== undefined && reasonToWait(archivelet, draft) !== undefined;
    };
    const ready = part.filter((id) => !waits(id));
    refused += part.length - ready.length + (await publish(store, ready, { bulk: true })).size;
    advance(part.length);
  }
  return refused;
}

export function reportPublishing(
  { store, notices }: Archivelet,
  total: number,
  refused: number,
): void {
  if (total > refused) {
    const count = formatCount(total - refused);
    const text = isReviewed(store)
      ? msg(str`Records submitted for review: ${count}.`)
      : msg(str`Records published: ${count}.`);
    notices.add({ tone: 'good', text });
  }
  if (refused === 0) return;
  const { maxRecords } = store.profile;
  if (store.records.size >= maxRecords) {
    const rule = describeRecordLimit(maxRecords);
    const text = msg(str`Kept as drafts: ${formatCount(refused)}. ${rule}`);
    return notices.add({ tone: 'bad', text });
  }
  const text =
    refused === 1
      ? msg('1 stays a draft, because it needs a correction or a decision. Open it to see which.')
      : msg(
          str`${formatCount(refused)} stay drafts, because they need a correction or a decision. Open each to see which.`,
        );
  notices.add({ tone: 'bad', text });
}
