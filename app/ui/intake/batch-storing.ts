import { msg, str } from '@lit/localize';
import type { Entry } from '../../../core/bibliography/read.ts';
import { type Batch, without } from '../../import/batch.ts';
import type { Draft } from '../../store/database.ts';
import { newDraft, saveDrafts } from '../../store/drafts.ts';
import { type StagedFile, withFiles } from '../../store/files.ts';
import { publishUnstored } from '../../store/publishing.ts';
import { inParts, publishDrafts, reportPublishing } from '../library/bulk-publishing.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatCount } from '../wording/formats.ts';

function draftsOf({ attachments }: Batch, entries: Entry[]): [Draft[], StagedFile[]] {
  const files: StagedFile[] = [];
  const drafts = entries.map((entry) => {
    const own = attachments.filter(({ to }) => to === entry).map(({ file }) => file);
    files.push(...own);
    const named = withFiles(
      [],
      own.map((file) => file.entry),
    );
    return newDraft({ metadata: entry.metadata, files: named, embargo: '' });
  });
  return [drafts, files];
}

/**
 * Stores the chosen entries a part at a time. Each part leaves the batch once it is stored, so
 * that after a failure the preview shows the rest, and trying again adds nothing twice.
 */
async function storeParts(
  archivelet: Archivelet,
  batch: Batch,
  chosen: Entry[],
  publishing: boolean,
): Promise<void> {
  const { store, intake, navigation, notices } = archivelet;
  const draftIds = batch.draftIds.filter((id) => store.drafts.has(id));
  const total = chosen.length + draftIds.length;
  const began = Date.now();
  let rest = batch;
  let done = 0;
  let refused = 0;
  const advance = (count: number): void =>
    intake.update({ batch: rest, storing: { done: (done += count), total } });
  advance(0);
  for (const part of inParts(chosen)) {
    const [drafts, files] = draftsOf(rest, part);
    if (publishing) refused += await publishUnstored(store, drafts, files, began);
    else await saveDrafts(store, drafts, files);
    rest = without(rest, part);
    advance(part.length);
  }
  // The file of a duplicate that is left out is still new to the library.
  const spare = [...new Set(rest.attachments.map(({ to }) => to))];
  if (spare.length > 0) await saveDrafts(store, ...draftsOf(rest, spare));
  rest = without(rest, spare);
  advance(0);
  if (publishing) refused += await publishDrafts(archivelet, draftIds, advance);

  intake.update({ batch: undefined });
  if (navigation.route.view === 'import') navigation.replace({ view: 'library' });
  if (publishing) reportPublishing(notices, total, refused);
  const kept = spare.length + (publishing ? 0 : total);
  if (kept > 0) notices.add({ tone: 'good', text: msg(str`Drafts kept: ${formatCount(kept)}.`) });
}

export async function storeBatch(
  archivelet: Archivelet,
  batch: Batch,
  chosen: Entry[],
  publishing: boolean,
): Promise<void> {
  const { intake } = archivelet;
  if (intake.storing) return;
  intake.update({ storing: { done: 0, total: chosen.length + batch.draftIds.length } });
  const work = (): Promise<void> =>
    intake.inTurn(() => storeParts(archivelet, batch, chosen, publishing));
  await (publishing ? archivelet.writePublicly(work) : archivelet.write(work));
  intake.update({ storing: undefined });
}
