import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, entryOf } from '../../e2e/support/papers.ts';
import { setCaching } from './caching.ts';
import { lastCopiesAtStake } from './copies.ts';
import { isUntouched } from './drafts.ts';
import { keyringOf } from './keyring.ts';
import { withdraw } from './publishing.ts';
import { Recall } from './recall.ts';
import { restore } from './restore.ts';
import { safetyOf } from './safety.ts';
import { keyIn } from './tables.ts';

const [first, second] = [dataFile('first.bin'), dataFile('second.bin')];

/** A device that has withdrawn a record without knowing of its second version, which Arc holds. */
async function withdrawnUnseen() {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Notes', files: [first] });
  const other = await device.secondDevice();
  await other.hearFrom(device);
  await other.publish({ files: [second], newVersion: true }, id);
  await withdraw(device.store, [id]);
  await device.hearFrom(other);
  const [{ lineage }] = await other.served(device.home);
  const copies = [first, second]
    .map(entryOf)
    .map(({ sha256, size }) => ({ sha256, state: 'held', received: size }) as const);
  const rest = { path: '/records/a', reads: 0, listed: true, hold: null };
  const receipt = { id, revision: lineage.revision, copies, ...rest };
  await device.store.write((writer) =>
    writer.put('receipts', { id: keyIn(device.home, id), community: device.home, receipt }),
  );
  return device;
}

test('a withdrawal first fetches a file that another device added meanwhile', async () => {
  const { store, home } = await withdrawnUnseen();
  const { sha256 } = entryOf(second);
  expect([...lastCopiesAtStake(store, home).keys()]).toEqual([sha256]);
  await new Recall(store, home, (async () => second.buffer) as never).lastCopies();
  expect((await store.file(sha256))?.size).toBe(second.buffer.length);
  expect(lastCopiesAtStake(store, home).size).toBe(0);
});

test('a spoilt copy holds up no withdrawal', async () => {
  const { store, home } = await withdrawnUnseen();
  await new Recall(store, home, (async () => first.buffer) as never).lastCopies();
  expect(await store.file(entryOf(second).sha256)).toBeUndefined();
});

test('a record out of an old backup follows Link only from the start', async () => {
  const device = await MemoryArchivelet.create();
  const old = await device.secondDevice();
  const id = await old.publish({ title: 'Notes', files: [first] });
  await setCaching(device.store, 'link');
  const records = [...old.store.records.values()];
  await restore(device.store, {
    keyring: keyringOf(old.store),
    records,
    drafts: [],
    files: new Map(),
  });
  expect([device.store.settings.caching, device.content(id).caching]).toEqual(['link', 'link']);
});

test('an old key takes Link only from the records, though one has yet to follow it', async () => {
  const device = await MemoryArchivelet.create();
  const late = await device.secondDevice();
  const recovered = await device.secondDevice();
  await setCaching(device.store, 'link');
  await device.publish({ title: 'Linked' });
  await late.publish({ title: 'Copied' });
  await recovered.hearFrom(device);
  await recovered.hearFrom(late);
  expect(recovered.store.settings.caching).toBe('link');
});

test('an edit that was set aside is no conflict once the record says the same', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Notes' });
  const other = await device.secondDevice();
  await other.hearFrom(device);
  await device.publish({ title: 'Ours' }, id);
  await other.publish({ title: 'Theirs' }, id);
  await device.hearFrom(other);
  expect(safetyOf(device.store).conflicts).toBe(1);
  await other.hearFrom(device);
  await other.publish({ title: 'Ours' }, id);
  await device.hearFrom(other);
  expect([...device.store.drafts.values()].map(isUntouched)).toEqual([true]);
});
