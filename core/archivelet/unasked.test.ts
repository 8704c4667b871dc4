import * as v from 'valibot';
import { expect, test } from 'vitest';
import { digestOf } from '../../arc/catalogue/digest.ts';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { edited } from '../../e2e/support/papers.ts';
import { ProfileSchema } from '../community.ts';
import { keepAbout } from './about.ts';
import { accept, publishIn } from './placement.ts';

const own = (id: string) => ({ id, label: id, kind: 'text' });
const HOME = { extraFields: [own('cost-code')] };
const AWAY = { extraFields: [own('phase')], fields: { publisher: 'hidden' } };
const TIDES = {
  title: 'Tides',
  publisher: 'Moon Press',
  extra: { 'cost-code': 'X-17', phase: 'Full' },
};

function learn({ store }: MemoryArchivelet, community: string, given: object) {
  const { origin } = store.membership(community)!;
  return keepAbout(store, origin, {
    stamp: crypto.randomUUID(),
    publicUrl: origin,
    profile: v.parse(ProfileSchema, given),
    logo: '',
    admission: 'open',
    review: false,
    hosts: [],
  });
}

async function inBoth() {
  const device = await MemoryArchivelet.create();
  await learn(device, device.home, HOME);
  await learn(device, device.away, AWAY);
  const id = await device.publish({ ...TIDES, communities: [device.home, device.away] });
  return { device, id };
}

async function seenIn(device: MemoryArchivelet, community: string) {
  const [{ content }] = await device.served(community);
  return [content.metadata.publisher, content.metadata.extra];
}

test('each community is sent only the fields that it asks for, in every version', async () => {
  const { device, id } = await inBoth();
  await device.publish({ title: 'Spring tides', newVersion: true }, id);
  expect(await seenIn(device, device.home)).toEqual(['Moon Press', { 'cost-code': 'X-17' }]);
  expect(await seenIn(device, device.away)).toEqual(['', { phase: 'Full' }]);
  const [item] = await device.served(device.away);
  const decoded = item.seal.split('.').map((part) => Buffer.from(part, 'base64url').toString());
  expect(JSON.stringify([item, decoded])).not.toMatch(/X-17|Moon Press|cost-code/);
});

test('a new device gets the whole record from either community, and serves each the same', async () => {
  const { device, id } = await inBoth();
  const fresh = await device.secondDevice();
  await fresh.hearFrom(device, device.away);
  expect(fresh.content(id).metadata).toMatchObject(TIDES);
  await learn(fresh, device.home, HOME);
  await learn(fresh, device.away, AWAY);
  expect(await seenIn(fresh, device.home)).toEqual(await seenIn(device, device.home));
  expect(await fresh.served(device.away)).toEqual(await device.served(device.away));
});

test('a revision whose unsent fields were cut off or altered is not the author’s', async () => {
  const { device } = await inBoth();
  const [real] = await device.served(device.away);
  const parts = real.seal.split('.');
  const seals = [parts.slice(0, 6), parts.with(6, `AAAA${parts[6].slice(4)}`), parts.with(6, '~')];
  const fresh = await device.secondDevice();
  await fresh.hear(
    device.away,
    seals.map((seal) => ({ ...real, seal: seal.join('.') })),
  );
  expect(fresh.store.records.size).toBe(0);
});

test('a community keeps a value that it has, so that nothing goes back to review', async () => {
  const device = await MemoryArchivelet.create();
  await learn(device, device.home, HOME);
  const id = await device.publish({ title: 'Tides', extra: { 'cost-code': 'X-17' } });
  const [before] = await device.served(device.home);
  await learn(device, device.home, {});
  await publishIn(device.store, [id], device.away);
  expect(digestOf((await device.served(device.home))[0])).toBe(digestOf(before));
  expect(await seenIn(device, device.away)).toEqual(['', undefined]);
});

test('accepting a community’s change keeps the fields that it never had', async () => {
  const { device, id } = await inBoth();
  const [real] = await device.served(device.away);
  await device.hear(device.away, [edited(real, {}, 'The tides')]);
  await accept(device.store, id, device.away);
  expect(device.content(id).metadata).toMatchObject({ ...TIDES, title: 'The tides' });
});

test('a field that a community comes to ask for is sent when the author publishes again', async () => {
  const { device, id } = await inBoth();
  const [{ lineage }] = await device.served(device.away);
  const receipt = { id, revision: lineage.revision, hold: null, copies: [] };
  const community = device.away;
  await device.store.write((writer) =>
    writer.put('receipts', { id: `${community} ${id}`, community, receipt }),
  );
  await learn(device, community, { extraFields: AWAY.extraFields });
  expect(await seenIn(device, community)).toEqual(['', { phase: 'Full' }]);
  await device.publish({}, id);
  expect(await seenIn(device, community)).toEqual(['Moon Press', { phase: 'Full' }]);
});
