import * as v from 'valibot';
import { BackupRefused } from '../../core/archivelet/backup-refusal.ts';
import {
  type FirstDraft,
  type FirstRecord,
  fromFirstDraft,
  fromFirstRecord,
} from '../../core/archivelet/first-release.ts';
import { ImportedSchema } from '../../core/archivelet/imports.ts';
import {
  CommunityIdSchema,
  isSound,
  keyringFor,
  KeyringSchema,
} from '../../core/archivelet/keyring.ts';
import { contentOf } from '../../core/archivelet/library.ts';
import type { SavedRecord } from '../../core/archivelet/restore.ts';
import { DOUBTS } from '../../core/archivelet/tables.ts';
import type { Draft } from '../../core/archivelet/tables.ts';
import { upgradeDraft, upgradeRecord } from '../../core/archivelet/upgrade.ts';
import { FormerAddressesSchema } from '../../core/former-addresses.ts';
import { IdentitySchema } from '../../core/identity.ts';
import { draftMetadataSchema } from '../../core/metadata/schema.ts';
import {
  allFiles,
  ContentSchema,
  type FileEntry,
  RecordIdSchema,
  Sha256Schema,
} from '../../core/record.ts';
import { HeadSchema, readItem } from '../../core/record-upgrade.ts';
import { CACHING_MODES } from '../../core/vocabulary.ts';

const FORMAT = 'kepler-backup';
/** Version 2 holds every membership, and gives each record and draft its schema version. */
const VERSION = 2;

const Text = v.string();
const Caching = v.picklist(CACHING_MODES);

const Communities = v.array(CommunityIdSchema);

const choices = {
  version: v.object({
    metadata: draftMetadataSchema(),
    // A draft's days may be half typed.
    files: v.array(
      v.object({ ...ContentSchema.entries.files.item.entries, embargo: v.optional(Text) }),
    ),
    embargo: Text,
    doiPrefix: v.optional(Text),
  }),
  caching: v.nullable(Caching),
  communities: Communities,
};

const DraftSchema: v.GenericSchema<Draft> = v.object({
  schema: v.number(),
  id: Text,
  recordId: RecordIdSchema,
  ...choices,
  base: v.nullable(v.object({ ...choices, versions: v.number() })),
  clashes: v.array(Text),
  newVersion: v.boolean(),
  closesEarlier: v.boolean(),
  conflict: v.boolean(),
  filled: v.array(Text),
  doubts: v.optional(v.array(v.picklist(DOUBTS))),
  formerAddresses: v.optional(FormerAddressesSchema),
  replaces: v.optional(v.array(v.object({ id: RecordIdSchema, description: Text }))),
  updated: v.number(),
});

// Each part is upgraded before it is checked, and is kept as it came: a validator's own
// output would lack every field that it does not know.

const SavedRecordSchema = v.pipe(
  v.object({
    item: v.looseObject(HeadSchema.entries),
    communities: Communities,
    withdrawnContent: v.unknown(),
    bases: v.array(v.object({ revision: Text, content: v.unknown(), communities: Communities })),
    unproven: v.optional(v.object({ withheld: v.array(Sha256Schema) })),
    updated: v.number(),
  }),
  v.transform((given): SavedRecord => {
    const record = upgradeRecord(given as SavedRecord);
    const contents = [record.withdrawnContent, ...record.bases.map(({ content }) => content)];
    v.assert(v.array(v.nullable(ContentSchema)), contents);
    return { ...record, item: readItem(record.item) };
  }),
);

const SavedDraftSchema = v.pipe(
  v.looseObject(HeadSchema.entries),
  v.transform((given): Draft => {
    const draft = upgradeDraft(given as unknown as Draft);
    v.assert(DraftSchema, draft);
    return draft;
  }),
);

const HeaderSchema = v.object({ format: v.literal(FORMAT), version: v.number() });

const ManifestSchema = v.object({
  created: v.pipe(Text, v.isoTimestamp()),
  keyring: KeyringSchema,
  records: v.array(SavedRecordSchema),
  drafts: v.array(SavedDraftSchema),
  imports: v.optional(v.array(ImportedSchema)),
  /** Where in the zip each file lies, by its SHA-256. */
  files: v.record(Sha256Schema, Text),
});

const FirstManifestSchema = v.looseObject({
  community: Text,
  identity: IdentitySchema,
  settings: v.object({ caching: Caching, registered: v.boolean() }),
  records: v.array(v.unknown()),
  drafts: v.array(v.unknown()),
});

export type Manifest = v.InferOutput<typeof ManifestSchema>;

export interface Backup {
  manifest: Omit<Manifest, 'files'>;
  /** By SHA-256. */
  files: Map<string, Blob>;
}

/** Hears how many of the files' bytes have been dealt with, from 0 to 1. */
export type OnProgress = (share: number) => void;

export interface Work {
  id: string;
  title: string;
  standing: 'published' | 'withdrawn' | 'drafts';
  /** Those of the current version come first. */
  files: FileEntry[];
}

export function worksIn({ records, drafts }: Backup['manifest']): Work[] {
  return [
    ...records.flatMap((record): Work[] => {
      const { id, withdrawn } = record.item;
      const content = contentOf(record);
      if (!content) return [];
      const standing = withdrawn ? 'withdrawn' : 'published';
      const files = [...content.files, ...allFiles(content)];
      return [{ id, title: content.metadata.title, standing, files }];
    }),
    ...drafts.map(({ recordId: id, version: { metadata, files } }): Work => ({
      id,
      title: metadata.title,
      standing: 'drafts',
      files,
    })),
  ];
}

export function writeManifest(manifest: Manifest): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...manifest }, null, 2);
}

function fromFirstVersion(json: unknown): unknown {
  const { community, identity, settings, ...first } = v.parse(FirstManifestSchema, json);
  const keyring = keyringFor(community, identity, settings.caching, settings.registered);
  const id = keyring.memberships[0]?.id ?? '';
  const records = first.records.map((record) => fromFirstRecord(record as FirstRecord, id));
  const byId = new Map(records.map((record) => [record.item.id, record]));
  const drafts = (first.drafts as FirstDraft[]).map((draft) =>
    fromFirstDraft(draft, byId.get(draft.recordId), id),
  );
  return { ...first, keyring, records, drafts };
}

export async function readManifest(text: Blob): Promise<Manifest> {
  const json: unknown = JSON.parse(await text.text());
  if (!v.is(HeaderSchema, json)) throw new BackupRefused('not-a-backup');
  if (json.version > VERSION) throw new BackupRefused('newer-release');
  const manifest = v.parse(ManifestSchema, json.version === 1 ? fromFirstVersion(json) : json);
  if (!(await isSound(manifest.keyring))) throw new BackupRefused('damaged');
  return manifest;
}
