import { adopt } from '../../core/archivelet/adoption.ts';
import { draftOf, saveDrafts, startDraft } from '../../core/archivelet/drafts.ts';
import { endpointOver } from '../../core/archivelet/endpoint.ts';
import { keyringOf } from '../../core/archivelet/keyring.ts';
import { contentOf } from '../../core/archivelet/library.ts';
import { createArchivelet, join } from '../../core/archivelet/memberships.ts';
import { MemoryStorage } from '../../core/archivelet/memory-storage.ts';
import { publish } from '../../core/archivelet/publishing.ts';
import { recover } from '../../core/archivelet/recovery-key.ts';
import { Store } from '../../core/archivelet/store.ts';
import type { Draft } from '../../core/archivelet/tables.ts';
import { readKepler } from '../../core/formats/kepler-reader.ts';
import { blankMetadata, type Metadata } from '../../core/metadata/metadata.ts';
import { readResponse } from '../../core/oai/response.ts';
import type { Item, Version } from '../../core/record.ts';
import { entryOf, type TestFile } from './papers.ts';

export interface Edit
  extends Partial<Metadata>, Partial<Pick<Draft, 'newVersion' | 'communities'>> {
  embargo?: string;
  files?: TestFile[];
}

const HOME = 'https://home.example';

/** The engine over memory, with no network. A test carries each revision between devices by hand. */
export class MemoryArchivelet {
  readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  /** An archivelet in two communities, `home` and `away`. */
  static async create() {
    const store = await Store.open(new MemoryStorage(), HOME);
    await createArchivelet(store, { name: 'Ada Lovelace', email: 'ada@example.org' });
    await join(store, 'https://away.example');
    return new MemoryArchivelet(store);
  }

  get home() {
    return this.store.memberships[0].id;
  }

  get away() {
    return this.store.memberships[1].id;
  }

  async secondDevice() {
    const store = await Store.open(new MemoryStorage(), HOME);
    await recover(store, keyringOf(this.store));
    return new MemoryArchivelet(store);
  }

  async draft(
    id: string | undefined,
    { embargo, files, newVersion, communities, ...metadata }: Edit,
  ) {
    const { store } = this;
    const record = store.records.get(id ?? '');
    const blank: Version = { metadata: blankMetadata(), files: [], embargo: '' };
    const draft = record ? draftOf(record, contentOf(record)!) : startDraft(store, blank);
    const staged = (files ?? []).map((file) => ({
      entry: entryOf(file),
      bytes: new Blob([file.buffer]),
    }));
    draft.version = {
      metadata: { ...draft.version.metadata, ...metadata },
      files: files?.map(entryOf) ?? draft.version.files,
      embargo: embargo ?? draft.version.embargo,
    };
    Object.assign(draft, {
      newVersion: newVersion ?? false,
      communities: communities ?? draft.communities,
    });
    await saveDrafts(store, [draft], staged);
    return draft;
  }

  /** Resolves to the record's id. */
  async publish(edit: Edit, id?: string) {
    const draft = await this.draft(id, edit);
    const refused = await publish(this.store, [draft.id]);
    if (refused.size > 0) throw new Error(JSON.stringify([...refused]));
    return draft.recordId;
  }

  content(id: string) {
    return contentOf(this.store.records.get(id))!;
  }

  /** What a community's Arc harvests, read back from the XML. */
  async served(community: string) {
    const query = 'verb=ListRecords&metadataPrefix=kepler';
    const disclosure = { contact: 'office@example.org' };
    const request = { kind: 'oai', query, baseUrl: `${HOME}/oai`, now: 1, disclosure } as const;
    const reply = await endpointOver(this.store)(community, request);
    const text = reply.status === 'ok' ? await new Response(reply.body).text() : '';
    return readResponse(text).records.map(readKepler);
  }

  async offers(community: string, file: TestFile) {
    const reply = await endpointOver(this.store)(community, { kind: 'size', ...entryOf(file) });
    return reply.status === 'ok';
  }

  /** Takes in what a community says that it holds. */
  hear(community: string, items: Item[]) {
    return this.store.write((writer) => {
      for (const item of items) adopt(writer, writer.get('memberships', community)!, item);
    });
  }

  async hearFrom(other: MemoryArchivelet, community = this.home) {
    await this.hear(community, await other.served(community));
  }
}
