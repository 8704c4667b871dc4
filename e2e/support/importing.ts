import { restore } from '../../core/archivelet/restore.ts';
import { snapshot } from '../../app/backup/snapshot.ts';
import { readManifest, writeManifest } from '../../app/backup/manifest.ts';
import { MemoryStorage } from '../../core/archivelet/memory-storage.ts';
import { Store } from '../../core/archivelet/store.ts';
import { type Decisions, listed, NO_DECISIONS } from '../../core/intake/inputs.ts';
import { heldIn } from '../../core/intake/library.ts';
import { match } from '../../core/intake/matching.ts';
import { partsOf, storePlan } from '../../core/intake/storing.ts';
import { blankMetadata, type Metadata, personNamed } from '../../core/metadata/metadata.ts';
import { embargoOn } from '../../core/record.ts';
import { MemoryArchivelet } from './memory-archivelet.ts';
import { dataFile, entryOf } from './papers.ts';

export function entry(
  given: Partial<Metadata> & { by?: string; names?: string[]; embargo?: string } = {},
) {
  const { by = 'Doe, Jane', names = [], embargo = '', ...rest } = given;
  const usual = { title: 'Tides of the inner sea', date: '2014', creators: [personNamed(by)] };
  const metadata: Metadata = { ...blankMetadata(), ...usual, ...rest };
  return { metadata, embargo, fileNames: names, line: 1, notes: [] };
}

/** A file that says this about itself. Its bytes follow from `content`. */
export function file(name: string, stated: Partial<Metadata> = {}, content = name) {
  const made = { ...dataFile(content, 16), name };
  return { ...made, entry: entryOf(made), stated };
}

export type Bibliography = ReturnType<typeof entry>[];
export type Dropped = Bibliography | ReturnType<typeof file>;

export function planFor(
  { store }: MemoryArchivelet,
  dropped: Dropped[],
  decisions: Partial<Decisions> = {},
) {
  return match({
    entries: dropped.flatMap((each, n) => (Array.isArray(each) ? listed(`${n}`, each) : [])),
    files: dropped.flatMap((each) => (Array.isArray(each) ? [] : each)),
    library: heldIn(store),
    decisions: { ...NO_DECISIONS, ...decisions },
    today: '2020-01-01',
  });
}

/** Imports what is dropped together, as Publish all or Keep as drafts does. */
export async function drop(
  device: MemoryArchivelet,
  dropped: Dropped[],
  { publishing = true, ...decisions }: Partial<Decisions> & { publishing?: boolean } = {},
) {
  const files = dropped.flatMap((each) => (Array.isArray(each) ? [] : each));
  const bytes = new Map(files.map((each) => [each.entry.sha256, new Blob([each.buffer])]));
  const plan = planFor(device, dropped, decisions);
  for (const part of partsOf(plan, 2)) await storePlan(device.store, part, { publishing, bytes });
  return plan;
}

/** Each work that is not withdrawn as "title: file, closed file@day", in the order of the alphabet. */
export function shelf({ store }: MemoryArchivelet) {
  return heldIn(store)
    .filter(({ standing }) => standing !== 'withdrawn')
    .map(({ version }) => {
      const files = version.files.map((each) =>
        [each.name, embargoOn(each, version)].filter(Boolean).join('@'),
      );
      return `${version.metadata.title}: ${files.join(', ')}`.trim();
    })
    .sort();
}

/** A new device with what a backup of this one holds. */
export async function fromBackup({ store }: MemoryArchivelet) {
  const { manifest, files } = await snapshot(store);
  const read = await readManifest(new Blob([writeManifest({ ...manifest, files: {} })]));
  const fresh = await Store.open(new MemoryStorage(), store.origin);
  await restore(fresh, { ...read, files });
  return new MemoryArchivelet(fresh);
}
