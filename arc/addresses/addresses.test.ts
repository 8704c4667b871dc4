import { expect, onTestFinished, test } from 'vitest';
import { administered } from '../../e2e/support/administered.ts';
import type { Community } from '../../e2e/support/community.ts';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { textAt } from '../../e2e/support/portal.ts';
import { authorAndReviewer } from '../../e2e/support/reviewed.ts';
import { kepler } from '../../e2e/support/server.ts';
import { SimulatedArchivelet } from '../../e2e/support/simulated-archivelet.ts';
import { saveDrafts } from '../../core/archivelet/drafts.ts';
import { publish, withdraw } from '../../core/archivelet/publishing.ts';
import { formerAddressesOf } from '../../core/former-addresses.ts';
import { digestOf } from '../catalogue/digest.ts';
import { recordKey } from '../catalogue/keys.ts';

const OLD = 'https://old.example.org';
const UUID = '0f8fad5b-d9cb-469f-a165-70867728950e';
const [main, twin, draft] = ['Größe 1+1.pdf', 'Größe 1+1 (2).pdf', 'draft.pdf'].map((name) =>
  dataFile(name),
);

/** The path that a request is sent on to, or else its status. */
async function follow({ url }: Community, path: string, method = 'GET') {
  const response = await fetch(url + path, { method, redirect: 'manual' });
  await response.arrayBuffer();
  if (response.status !== 301) return response.status;
  return decodeURIComponent(response.headers.get('location')!.replace(url, '~'));
}

test('once they are allowed, the addresses of DSpace, EPrints and others lead to the record or its file', async () => {
  const { community, admin } = await administered();
  const tab = await community.archivelet();
  const formerAddresses = [
    ...formerAddressesOf([
      'http://hdl.handle.net/123456789/42',
      `${OLD}/id/eprint/39`,
      `${OLD}/items/${UUID}`,
      `${OLD}/view.php?id=7&part=1`,
      `${OLD}/records/0123456789abcdef`,
      `${OLD}/search`,
      `${OLD}/old/caf%E9`,
    ]),
    ...formerAddressesOf([`${OLD}/bitstream/123456789/42/1/${main.name}`], entryOf(main)),
    ...formerAddressesOf(
      [
        `${OLD}/bitstream/123456789/42/2/${main.name}`,
        `${OLD}/server/api/core/bitstreams/${UUID}/content`,
      ],
      entryOf(twin),
    ),
  ];
  const { metadata } = paper({ title: 'Tides', url: `${OLD}/39/` }).content;
  const earlier = [{ metadata, files: [entryOf(draft)], embargo: '' }];
  const item = await tab.publish('Tides', [main, twin], { metadata, earlier, formerAddresses });
  await expect.poll(async () => (await tab.receipt(item.id))?.formerAddresses).toBe('waiting');
  expect(await follow(community, '/handle/123456789/42')).toBe(404);
  const page = `/archivelets/${tab.identity.id}`;
  expect(await admin.text(page)).toMatch(/Allow former addresses.*hdl.handle.net\/123456789\/42/);
  const backup = testFolder();
  await kepler(['backup', backup, '--data', community.data]);
  await admin.post(`${page}/addresses/allow`);
  expect((await tab.receipt(item.id)).formerAddresses).toBe('allowed');

  const key = recordKey(tab.identity.id, item.id);
  const record = `~/records/${key}`;
  const [file, name] = [`${record}/${main.name}`, encodeURIComponent(main.name)];
  const expected = {
    '/handle/123456789/42': record,
    '/xmlui/handle/123456789/42/?show=full': record,
    '/jspui/handle/123456789%2F42;jsessionid=A1': record,
    '/handle/123456789/421': 404,
    [`/bitstream/handle/123456789/42/${name}?sequence=1&isAllowed=y`]: file,
    [`/bitstream/handle/123456789/42/${name}?sequence=2`]: `${record}/${twin.name}`,
    [`/dspace/bitstream/123456789/42/1/${encodeURIComponent(name)}`]: file,
    '/bitstream/123456789/42/3/draft.pdf': `${record}-v1/draft.pdf`,
    '/bitstream/123456789/42/4/license.txt': record,
    [`/bitstreams/${UUID}/download`]: `${record}/${twin.name}`,
    [`/entities/publication/${UUID}`]: record,
    '/39': record,
    '/39/': record,
    '/id/eprint/39/': record,
    '/390/': 404,
    '/39/1/Gr%c3%b6%c3%9fe+1%2b1.pdf': file,
    [`/id/eprint/39/1/${encodeURIComponent(main.name.normalize('NFD'))}`]: file,
    '/39/1/Gr%F6%DFe%201%2B1.pdf': file,
    '/39/1/100%.pdf': record,
    '/old/caf%C3%A9': record,
    '/old/caf%E9': record,
    '/old/%zz%': 404,
    '/view.php?part=1&id=7': record,
    '/view.php?id=8&part=1': 404,
    '/records/0123456789abcdef': record,
    '/records/0123456789abcdef-v2': `${record}-v2`,
    '/records/0123456789abcdef-v3': 404,
    [`/records/0123456789abcdef/${name}`]: file,
    '/search': 200,
  };
  const paths = Object.keys(expected);
  const answers = await Promise.all(
    paths.map(async (path) => [path, await follow(community, path)]),
  );
  expect(Object.fromEntries(answers)).toEqual(expected);
  expect([
    await follow(community, '/39/', 'HEAD'),
    await follow(community, '/39/', 'POST'),
  ]).toEqual([record, 404]);

  for (const text of [
    '123456789/42',
    'hdl:123456789/42',
    `${OLD}/xmlui/handle/123456789/42`,
    'old.example.org/39/',
  ])
    expect(await community.titles(text), text).toEqual(['Tides']);
  expect(await community.titles('123456789/43')).toEqual([]);
  for (const path of ['bib', 'ris', 'json', 'txt?style=apa', 'txt?style=gb-t-7714']) {
    const citation = await textAt(`${community.url}/cite/${key}.${path}`);
    expect(citation).toContain(`${community.url}/records/${key}`);
    expect(citation).not.toContain(OLD);
  }
  expect(await textAt(`${community.url}/oai?verb=ListRecords&metadataPrefix=kepler`)).not.toContain(
    '123456789/42',
  );

  await admin.post(`${page}/quota`, { quota: '3 GB' });
  await community.stop();
  expect((await kepler(['restore', backup, '--data', community.data, '--replace'])).code).toBe(0);
  await community.start();
  expect(await follow(community, '/39/')).toBe(record);
  expect(community.arc.quotas.of(tab.identity.id)).toBe(3 * 1024 ** 3);
});

test('the first claim holds through edits, later allowances and hiding, and nothing hidden redirects', async () => {
  const { community, admin } = await administered();
  const [early, late] = [await community.archivelet('Early'), await community.archivelet('Late')];
  const record = formerAddressesOf([`${OLD}/39/`]);
  const withFile = [...record, ...formerAddressesOf([`${OLD}/39/1/draft.pdf`], entryOf(draft))];
  const rival = await early.publish('Rival', [draft], { formerAddresses: withFile });
  await expect.poll(() => community.titles()).toEqual(['Rival']);
  community.arc.community.setReview(true);
  let item = await late.publish('Tides', [], { formerAddresses: record });
  const key = recordKey(late.identity.id, item.id);
  await expect.poll(async () => (await late.receipt(item.id))?.hold?.kind).toBe('review');
  await admin.post(`/archivelets/${late.identity.id}/addresses/allow`);
  expect(await follow(community, '/39/')).toBe(404);
  community.arc.community.setReview(false);
  await expect.poll(() => follow(community, '/39/')).toBe(`~/records/${key}`);

  await admin.post(`/archivelets/${early.identity.id}/addresses/allow`);
  expect(await admin.text(`/archivelets/${early.identity.id}`)).toMatch(/Taken by Tides/);
  expect((await early.receipt(rival.id)).formerAddresses).toBe('taken');
  // One more address needs no review.
  community.arc.community.setReview(true);
  item = edited(item, { formerAddresses: [...formerAddressesOf([`${OLD}/40/`]), ...record] });
  await late.put(item);
  await expect.poll(() => follow(community, '/40/')).toBe(`~/records/${key}`);
  await community.restart();
  for (const path of ['/39/', '/39/1/draft.pdf'])
    expect(await follow(community, path)).toBe(`~/records/${key}`);

  await admin.post(`/archivelets/${late.identity.id}/block`, {
    [`reason-${late.identity.id}`]: 'Spam',
  });
  expect([await follow(community, '/39/'), await community.titles(`${OLD}/39/`)]).toEqual([
    404,
    [],
  ]);
  await admin.post(`/archivelets/${late.identity.id}/unblock`);
  await (await late.connect()).put(withdrawn(item));
  await expect.poll(() => follow(community, '/40/')).toBe(404);
  expect(await follow(community, '/39/')).toBe(404);
  await admin.post(`/archivelets/${late.identity.id}/addresses/stop`);
  expect(await follow(community, '/39/')).toBe(
    `~/records/${recordKey(early.identity.id, rival.id)}`,
  );
});

test('no new version, withdrawal or merge loses a former address, and none changes a digest', async () => {
  const laptop = await MemoryArchivelet.create();
  const add = async (device: MemoryArchivelet, id: string | undefined, url: string) => {
    const begun = await device.draft(id, id ? {} : { title: 'Tides', files: [main] });
    await saveDrafts(device.store, [
      { ...begun, formerAddresses: formerAddressesOf([url], entryOf(main)) },
    ]);
    await publish(device.store, [begun.id]);
    return begun.recordId;
  };
  const id = await add(laptop, undefined, `${OLD}/1`);
  const digest = digestOf(laptop.store.records.get(id).item);
  const desktop = await laptop.secondDevice();
  await desktop.hearFrom(laptop);
  await add(desktop, id, `${OLD}/2`);
  expect(digestOf(desktop.store.records.get(id).item)).toBe(digest);
  await add(laptop, id, `${OLD}/3`);
  await laptop.publish({ files: [twin], newVersion: true }, id);
  await laptop.hearFrom(desktop);
  await withdraw(laptop.store, [id]);
  await laptop.publish({ abstract: 'Again.' }, id);
  const urls = laptop.content(id).formerAddresses.map(({ url }) => url);
  expect(urls.toSorted()).toEqual([1, 2, 3].map((number) => `${OLD}/${number}`));
  expect(laptop.content(id).earlier[0]).not.toHaveProperty('formerAddresses');
});

test("an archivelet's own endpoint shows no former address, which may name a removed file", async () => {
  const { community } = await administered();
  const device = await SimulatedArchivelet.member([community.url]);
  onTestFinished(() => device.goOffline());
  const [kept, removed] = [dataFile('tides.bin'), dataFile('interview-jane-roe.bin')];
  const made = await device.draft(undefined, { title: 'Tides', files: [kept, removed] });
  const formerAddresses = formerAddressesOf([`${OLD}/39/1/${removed.name}`], entryOf(removed));
  await saveDrafts(device.store, [{ ...made, formerAddresses }]);
  await publish(device.store, [made.id]);
  await device.publish({ files: [kept] }, made.recordId);
  await device.goOnline().online();
  await expect.poll(() => community.titles()).toEqual(['Tides']);
  const { id } = device.store.membership(device.home)!.identity;
  for (const path of ['/oai', `/relay/${id}/oai`]) {
    const xml = await textAt(`${community.url}${path}?verb=ListRecords&metadataPrefix=kepler`);
    expect(xml).toContain('Tides');
    expect(xml.match(/<[^<]*jane-roe[^<]*/g), path).toBeNull();
  }
});

test('former addresses need no review, also while another edit is held back', async () => {
  const { community, tab, send, decide, keyOf } = await authorAndReviewer();
  const item = await send(paper('Tides', { formerAddresses: formerAddressesOf([`${OLD}/39/`]) }));
  decide(item);
  community.arc.addressClaims.setAllowed(tab.identity.id, true);
  const waiting = await send(edited(item, {}, 'Tides, again'));
  await send(edited(waiting, { formerAddresses: formerAddressesOf([`${OLD}/40/`]) }));
  expect([await follow(community, '/39/'), await follow(community, '/40/')]).toEqual([
    404,
    `~/records/${keyOf(item)}`,
  ]);
});
