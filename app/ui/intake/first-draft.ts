import { blankMetadata, creatorNamed } from '../../../core/record.ts';
import type { ReadFile } from '../../import/batch.ts';
import type { Draft } from '../../store/database.ts';
import { newDraft } from '../../store/drafts.ts';
import { stemOf } from '../../store/files.ts';

/** The day on the author's wall calendar, which the day in UTC is not. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** What a new draft says before its author has typed anything. */
export function firstDraft(author: string, file?: ReadFile): Draft {
  const metadata = {
    ...blankMetadata(),
    title: file ? stemOf(file.entry.name) : '',
    creators: [creatorNamed(author)],
    date: today(),
    ...file?.stated,
  };
  return newDraft(
    { metadata, files: file ? [file.entry] : [], embargo: '' },
    Object.keys(file?.stated ?? {}),
  );
}
