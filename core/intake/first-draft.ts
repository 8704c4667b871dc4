import { startDraft } from '../archivelet/drafts.ts';
import { stemOf } from '../archivelet/files.ts';
import { welcomed } from '../archivelet/standard.ts';
import type { Store } from '../archivelet/store.ts';
import type { Doubt, Draft } from '../archivelet/tables.ts';
import { needOf, type Profile } from '../community.ts';
import { isPdfName } from '../http/file-response.ts';
import { blankMetadata, personNamed } from '../metadata/metadata.ts';
import { withParts } from '../names/name.ts';
import type { DocumentType } from '../vocabulary.ts';
import type { AddedFile } from './inputs.ts';

/** The day on the author's wall calendar, which the day in UTC is not. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** What a new draft says before its author has typed anything. */
export function firstDraft(store: Store, file?: AddedFile): Draft {
  const { profile, identity } = store;
  const stated = welcomed(file?.stated ?? {}, profile);
  const blank = blankMetadata();
  const type =
    stated.type ??
    profile.types.find((each) => each === blank.type) ??
    profile.types[0] ??
    blank.type;
  const metadata = {
    ...blank,
    title: file ? stemOf(file.entry.name) : '',
    ...welcomed(
      { type, creators: [withParts(personNamed(identity?.name ?? ''))], date: today() },
      profile,
    ),
    ...stated,
  };
  const version = { metadata, files: file ? [file.entry] : [], embargo: '' };
  return startDraft(store, version, Object.keys(stated));
}

/** Why the first draft of this file must be seen before it is published. */
export function doubtsOf(file: AddedFile, profile: Profile, type: DocumentType): Doubt[] {
  if (file.flaw) return [file.flaw];
  if (!isPdfName(file.entry.name)) return [];
  // Nothing stands in for a field that the community hides.
  return (['creators', 'date'] as const).filter(
    (field) => !file.stated[field] && needOf(profile, field, type) !== 'hidden',
  );
}
