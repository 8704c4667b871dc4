import { embargoOfAlike, later } from '../../core/archivelet/embargo.ts';
import { fieldsOf } from '../../core/archivelet/fields.ts';
import { contentOf } from '../../core/archivelet/library.ts';
import { communitiesOf, isPending, moderationStatusOf } from '../../core/archivelet/moderation.ts';
import { isOverwritten, standingOf } from '../../core/archivelet/safety.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { StoredRecord } from '../../core/archivelet/tables.ts';
import {
  type Content,
  currentVersion,
  embargoOn,
  heldFiles,
  NO_END,
  openFiles,
  sentFiles,
  type Version,
} from '../../core/record.ts';
import { correctionNotes } from './corrections.ts';
import { reportDois } from './dois.ts';
import type { DoiReport } from './ledger.ts';
import type { Outcome } from './publish-entries.ts';
import { COPY_FAULTS, holdText } from './wording.ts';

/** What one community's readers get of a record, as its Arc last confirmed it. */
export interface Placement {
  community: string;
  url?: string;
  state: 'published' | 'awaiting review' | 'withdrawn' | 'pending' | 'held back';
  reason?: string;
}

export interface EntryReport {
  entry: string;
  id?: string;
  change: Outcome['change'];
  communities: Placement[];
  dois?: DoiReport[];
  /** What keeps the folder's word from being published. */
  problems: string[];
  notes: string[];
}

function placementOf(store: Store, record: StoredRecord, id: string): Placement {
  const community = store.membership(id)?.origin ?? '';
  const path = store.receiptsIn(id).get(record.id)?.path;
  const at = { community, ...(path && { url: community + path }) };
  const { item, foreign } = store.publicationsIn(id).get(record.id) ?? {};
  const hold = moderationStatusOf(store, record, id);
  const held = (reason: string): Placement => ({ ...at, state: 'held back', reason });
  if (hold && hold.kind !== 'review') return held(holdText(hold, contentOf(record)));
  if (foreign)
    return held('The community shows a revision that you did not make. Settle it in the app.');
  if (!item || isPending(store, record, id)) return { ...at, state: 'pending' };
  if (item.withdrawn) return { ...at, state: 'withdrawn' };
  for (const file of sentFiles(item)) {
    const standing = standingOf(store, record, file, id);
    if (standing.state === 'copying') return { ...at, state: 'pending' };
    if (standing.state === 'fault' && !isOverwritten(store, record, file))
      return held(`${file.name} is not copied: ${COPY_FAULTS[standing.fault]}.`);
  }
  return { ...at, state: hold ? 'awaiting review' : 'published' };
}

function clashText(path: string, content: Content): string {
  const value =
    path === 'files'
      ? content.files.map(({ name }) => name)
      : fieldsOf(currentVersion(content)).get(path);
  const shown = JSON.stringify(value ?? '').replace(/(?<=^.{200}).+/s, '…');
  return `${path} clashes with a change on another device, which stands: ${shown}. Make the folder agree and run again; after that you can change it.`;
}

function closing(what: string, day: string, isHeld: boolean): string {
  if (day === NO_END) {
    const where = isHeld ? 'the community holds the bytes' : 'the bytes stay in this folder';
    return `${what}: closed with no end. Readers see only the name, and ${where}.`;
  }
  return isHeld
    ? `${what}: closed until ${day}. The community holds it, and opens it on that day.`
    : `${what}: closed until ${day}. The first run from then on opens it, and so does --watch.`;
}

/** Names the files of an earlier version that open before the current version, or their namesake in it. */
function soonerNotes(version: Version, number: number, content: Content): string[] {
  const sooner = version.files.flatMap((file) => {
    const day = embargoOn(file, version);
    if (day >= later(content.embargo, embargoOfAlike(file, content.files))) return [];
    return day ? `${file.name} opens on ${day}` : `${file.name} stays open`;
  });
  return sooner.length > 0
    ? [`Version ${number} is not closed for as long: ${sooner.join(', ')}.`]
    : [];
}

/** What readers cannot get, or can still get, against what the folder's owner might expect. */
function accessNotes(store: Store, record: StoredRecord, content: Content): string[] {
  const isHeld = (sha256: string): boolean =>
    record.communities.some((id) => {
      const copies = store.receiptsIn(id).get(record.id)?.copies ?? [];
      return copies.some((copy) => copy.sha256 === sha256 && copy.state === 'held');
    });
  const notes = content.earlier.flatMap((version, index) => [
    ...version.files
      .filter((file) => isOverwritten(store, record, file) && !isHeld(file.sha256))
      .map(
        ({ name }) =>
          `Readers cannot get ${name} of version ${index + 1}: neither this folder nor a community has those bytes. Put the old file back anywhere in the record's folder, such as in a subfolder, to serve it again.`,
      ),
    ...soonerNotes(version, index + 1, content),
  ]);
  if (content.files.length === 0) return notes;
  const held = heldFiles(content);
  const isWhole = content.embargo !== '' && !content.files.some((file) => held.includes(file));
  if (isWhole) notes.push(closing('The whole version', content.embargo, false));
  for (const file of content.files) {
    const day = embargoOn(file, content);
    if (day > (isWhole ? content.embargo : ''))
      notes.push(closing(file.name, day, held.includes(file)));
  }
  if (content.caching === 'link' && content.files.some(({ heldBy }) => heldBy))
    notes.push('It is Link only, so no community holds its files, whatever "heldBy" says.');
  if (content.caching !== 'copy' && !openFiles(content).every(({ sha256 }) => isHeld(sha256)))
    notes.push('No copy is held, so readers get its files only while --watch runs.');
  return notes;
}

function unsentNotes(store: Store, record: StoredRecord): string[] {
  return store.memberships.flatMap(({ id, origin }) => {
    const { unsent } = store.publicationsIn(id).get(record.id) ?? {};
    return unsent ? `Not sent to ${origin}, which did not ask for it: ${unsent.join(', ')}.` : [];
  });
}

export function reportEntry(store: Store, outcome: Outcome): EntryReport {
  const { name: entry, known, change, fault } = outcome;
  const [problems, notes] = [fault ? [fault] : [], [...outcome.notes]];
  const record = store.records.get(known?.record ?? '');
  if (known && !record && !fault) notes.push('It is marked as withdrawn, and was never published.');
  const found = known
    ? reportDois(store, known.record, record?.item.withdrawn ? [] : known.dois)
    : [];
  const dois = found.length > 0 ? found : undefined;
  if (!known || !record) return { entry, change, communities: [], dois, problems, notes };
  if (record.item.withdrawn) {
    if (found.some(({ state }) => state === 'registered'))
      notes.push('A DOI cannot be deleted, so its page keeps the title and authors.');
    if (!known.withdrawn)
      notes.push(
        'It was withdrawn on another device. To publish it again, run once with "withdrawn": true, and once without.',
      );
  } else {
    const content = contentOf(record) ?? record.item.content;
    problems.push(...known.clashes.map((path) => clashText(path, content)));
    notes.push(
      ...correctionNotes(store, record),
      ...accessNotes(store, record, content),
      ...unsentNotes(store, record),
    );
    if (
      record.communities.some(
        (id) => store.receiptsIn(id).get(record.id)?.formerAddresses === 'taken',
      )
    )
      notes.push('Another record was first to claim one of its former addresses, and keeps that.');
    if (known.withdrawn) notes.push('It was published again on another device, and stays so.');
  }
  const communities = communitiesOf(store, record).map((id) => placementOf(store, record, id));
  return { entry, id: record.id, change, communities, dois, problems, notes };
}
