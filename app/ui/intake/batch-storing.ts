import { msg, str } from '@lit/localize';
import { LibraryChanged, partsOf, storePlan } from '../../../core/intake/storing.ts';
import { bytesOf } from '../../import/batch.ts';
import { publishDrafts, reportPublishing } from '../library/bulk-publishing.ts';
import { BATCH_SIZE } from '../state/batches.ts';
import { reasonToWait } from '../library/waiting.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatCount } from '../wording/formats.ts';
import { changesIn, type Preview, previewOf } from './preview.ts';

/**
 * Stores the batch a part at a time. After a failure the preview shows what is stored as
 * duplicates, so that trying again adds nothing twice.
 */
async function storeParts(
  archivelet: Archivelet,
  shown: Preview,
  publishing: boolean,
): Promise<void> {
  const { store, intake, navigation, notices, autosave } = archivelet;
  if (!(await autosave.flush())) throw autosave.failure?.error;
  await store.load();
  const { batch } = intake;
  if (!batch) return;
  const preview = previewOf(store, batch, intake.today);
  if (changesIn(preview) !== changesIn(shown)) throw new LibraryChanged();

  const total = preview.plan.outcomes.length + preview.draftIds.length;
  let done = 0;
  const advance = (count: number): void =>
    intake.update({ storing: { done: (done += count), total } });
  const options = { publishing, bytes: bytesOf(batch), began: Date.now() };
  const drafts = new Set<string>();
  const apart = new Set(batch.decisions.apart);
  let published = 0;
  for (const part of partsOf(preview.plan, BATCH_SIZE)) {
    const stored = await storePlan(store, part, {
      ...options,
      waits: (draft) => reasonToWait(archivelet, draft) !== undefined,
    });
    published += stored.published;
    for (const id of stored.drafts) drafts.add(id);
    for (const { key } of part.outcomes.flatMap(({ entries }) => entries)) apart.delete(key);
    intake.batch = { ...batch, decisions: { ...batch.decisions, apart: new Set(apart) } };
    advance(part.outcomes.length);
  }
  const rest = [...batch.drafts.values()].filter((id) => store.drafts.has(id) && !drafts.has(id));
  const waiting = publishing ? await publishDrafts(archivelet, rest, advance) : rest.length;
  const kept = drafts.size + waiting;

  intake.update({ batch: undefined });
  if (navigation.route.view === 'import') navigation.replace({ view: 'library' });
  const tell = (text: string): void => notices.add({ tone: 'good', text });
  if (publishing) reportPublishing(archivelet, published + drafts.size + rest.length, kept);
  else if (kept > 0) tell(msg(str`Drafts kept: ${formatCount(kept)}.`));
  const closed = preview.closings.flatMap(({ files }) => files).length;
  if (closed > 0) tell(msg(str`Files closed: ${formatCount(closed)}.`));
}

export async function storeBatch(
  archivelet: Archivelet,
  shown: Preview,
  publishing: boolean,
): Promise<void> {
  const { intake, notices } = archivelet;
  if (intake.storing) return;
  intake.update({
    storing: { done: 0, total: shown.plan.outcomes.length + shown.draftIds.length },
  });
  const work = (): Promise<void> =>
    intake
      .inTurn(() => storeParts(archivelet, shown, publishing))
      .catch((error: unknown) => {
        if (!(error instanceof LibraryChanged)) throw error;
        const text = msg('Your library has changed meanwhile. Please check the preview again.');
        notices.add({ tone: 'bad', text });
      });
  const isPublic = publishing || shown.closings.length > 0;
  await (isPublic ? archivelet.writePublicly(work) : archivelet.write(work));
  intake.update({ storing: undefined });
}
