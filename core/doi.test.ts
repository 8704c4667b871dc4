import { createHash } from 'node:crypto';
import { base32crockford } from '@scure/base';
import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../e2e/support/memory-archivelet.ts';
import { changeDraft } from './archivelet/drafts.ts';
import { publish } from './archivelet/publishing.ts';
import { looksReserved, reservedDoi } from './doi.ts';

const ID = 'urn:uuid:00000000-0000-4000-8000-000000000000';

test('a reserved DOI never changes, and is another for another archivelet', () => {
  const doi = reservedDoi('10.12345', 'ada', ID);
  const digest = createHash('sha256').update(`ada\n${ID}`).digest().subarray(0, 10);
  expect(doi.replaceAll('-', '')).toBe(`10.12345/${base32crockford.encode(digest).toLowerCase()}`);
  expect([looksReserved(doi, '10.12345'), looksReserved(doi, '10.1234')]).toEqual([true, false]);
  expect(reservedDoi('10.12345', 'eve', ID)).not.toBe(doi);
});

test("a request for a DOI reaches the author's other device, and merges with its edit", async () => {
  const local = await MemoryArchivelet.create();
  const other = await local.secondDevice();
  const id = await local.publish({ title: 'Tides' });
  await other.hearFrom(local);
  const draft = await local.draft(id, {});
  await changeDraft(local.store, draft.id, (own) => ({
    ...own,
    version: { ...own.version, doiPrefix: '10.12345' },
  }));
  await publish(local.store, [draft.id]);
  await other.publish({ title: 'Tides, again' }, id);
  await other.hearFrom(local);
  expect(other.content(id)).toMatchObject({
    doiPrefix: '10.12345',
    metadata: { title: 'Tides, again' },
  });
  expect(other.store.drafts.size).toBe(0);
});
