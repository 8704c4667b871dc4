import { msg } from '@lit/localize';
import type { Draft } from '../../store/database.ts';
import { discardDrafts, saveDrafts } from '../../store/drafts.ts';
import type { StagedFile } from '../../store/files.ts';
import type { Archivelet } from '../state/archivelet.ts';

/** Asks nothing, and offers to undo: a blob stays readable for as long as the page holds it. */
export async function discard(archivelet: Archivelet, draft: Draft): Promise<void> {
  const { store, navigation, notices } = archivelet;
  const files: StagedFile[] = [];
  for (const entry of draft.version.files) {
    const bytes = await store.database.get('files', entry.sha256);
    if (bytes) files.push({ entry, bytes });
  }
  await discardDrafts(store, [draft.id]);
  const id = draft.recordId;
  navigation.replace(store.records.has(id) ? { view: 'record', id } : { view: 'library' });
  const undo = async (): Promise<void> => {
    await saveDrafts(store, [draft], files);
    navigation.go({ view: 'draft', id: draft.id });
  };
  notices.add({
    tone: 'good',
    text: msg('The draft is discarded.'),
    action: { label: msg('Undo'), run: () => void archivelet.write(undo) },
  });
}
