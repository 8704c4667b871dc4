import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { recordKey } from '../../arc/catalogue/keys.ts';
import { DEFAULT_PROFILE, readProfile } from '../../core/community.ts';
import { formerAddressesOf } from '../../core/former-addresses.ts';
import { administered } from '../../e2e/support/administered.ts';
import { Community } from '../../e2e/support/community.ts';
import { Folder, recordAt } from '../../e2e/support/folder.ts';
import { communityWithPaper, contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { dataFile, edited, entryOf, held, paper, withdrawn } from '../../e2e/support/papers.ts';
import { download, statusOf } from '../../e2e/support/portal.ts';
import { kepler } from '../../e2e/support/server.ts';
import { ownRecords } from './own-records.ts';

function tableIn(bag: string, name: string) {
  const text = readFileSync(join(bag, name), 'utf8');
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

/** RFC 8493, section 3: the manifests list every file, each with its hash. */
function expectValid(bag: string) {
  const lines = ['manifest', 'tagmanifest'].flatMap((kind) =>
    readFileSync(join(bag, `${kind}-sha256.txt`), 'utf8')
      .split('\n')
      .filter(Boolean),
  );
  const { 'tagmanifest-sha256.txt': _itself, ...files } = contentsOf(bag);
  expect(lines.toSorted()).toEqual(
    Object.entries(files)
      .map(([path, hash]) => `${hash}  ${path}`)
      .toSorted(),
  );
  const payload = Object.keys(files).filter((path) => path.startsWith('data/'));
  const bytes = payload.reduce((sum, path) => sum + readFileSync(join(bag, path)).length, 0);
  expect(readFileSync(join(bag, 'bag-info.txt'), 'utf8')).toContain(
    `Payload-Oxum: ${bytes}.${payload.length}\n`,
  );
}

test('an export that is imported into an empty Kepler gives the same records, under their old addresses too', async () => {
  const old = await Community.start();
  const extraFields = [{ id: 'lab', label: 'Lab', kind: 'text', need: 'optional', choices: [] }];
  old.arc.community.setProfile({ ...DEFAULT_PROFILE, extraFields } as never);
  const [ada, spammer] = [await old.archivelet(), await old.archivelet('Spammer')];
  const names = [
    'z 50%.csv',
    'record.json',
    '.hidden',
    'v1',
    'A.pdf',
    'a.pdf',
    `${'潮'.repeat(150)}.txt`,
  ];
  const files = names.map((name) => ({ ...dataFile(name), mimeType: 'application/x-own' }));
  const [first, thesis, secret] = ['first.bin', 'thesis.bin', 'secret.bin'].map((name) =>
    dataFile(name),
  );
  ada.files.set(entryOf(first).sha256, first.buffer);
  const tides = await ada.publish('', files, {
    metadata: paper({ title: '=Tides <b>', abstract: 'Twice a day.', extra: { lab: 'Sea' } })
      .content.metadata,
    earlier: [
      {
        metadata: paper('Early tides').content.metadata,
        files: [first, files[0]].map(entryOf),
        embargo: '',
      },
    ],
    formerAddresses: [
      ...formerAddressesOf(['http://hdl.handle.net/1/42']),
      ...formerAddressesOf(['https://first.example.org/download?id=9'], entryOf(first)),
    ],
  });
  const forerunner = held({ ...dataFile('draft.bin'), name: thesis.name });
  ada.files.set(entryOf(forerunner).sha256, forerunner.buffer);
  const closed = await ada.publish('Closed', [{ ...held(thesis), embargo: '2999-06-01' }, secret], {
    embargo: '2999-01-01',
    earlier: [
      {
        metadata: paper('Draft').content.metadata,
        files: [entryOf(forerunner)],
        embargo: '2998-01-01',
      },
    ],
  });
  const [removed, gone] = [
    await ada.publish('Removed', [dataFile('removed.bin')]),
    await ada.publish('Gone'),
  ];
  await spammer.publish('Spam');
  await expect.poll(() => old.titles()).toHaveLength(5);
  await ada.put(withdrawn(gone));
  old.arc.community.setReview(true);
  const pending = await ada.publish('Pending', [dataFile('pending.bin')]);
  await ada.put(edited(closed, {}, 'Closed, edited'));
  const keyOf = ({ id }: { id: string }) => recordKey(ada.identity.id, id);
  await expect.poll(async () => (await ada.receipt(closed.id)).hold?.kind).toBe('review');
  await expect.poll(() => old.arc.copies.of(ada.identity.id)).toHaveLength(files.length + 5);
  old.arc.moderation.takeDown(keyOf(removed), 'Plagiarism');
  old.arc.moderation.block(spammer.identity.id, 'Spam');

  const bag = join(testFolder(), 'bag');
  expect(await kepler(['export', bag, '--data', old.data])).toMatchObject({ code: 0, stderr: '' });
  expectValid(bag);
  const rows = tableIn(bag, 'records.csv');
  expect(Object.fromEntries(rows.map((row) => [row.Title, row.State]))).toEqual({
    "'=Tides <b>": 'published',
    Closed: 'published',
    'Closed, edited': 'awaiting review',
    Pending: 'awaiting review',
    Removed: 'taken down',
    Spam: 'blocked',
    Gone: 'withdrawn by its author',
  });
  expect(rows.find(({ Key }) => Key === keyOf(pending))?.Depositor).toBe('Ada Lovelace');
  expect(tableIn(bag, 'files.csv').filter(({ Title }) => Title === 'Closed')).toMatchObject([
    { Name: 'thesis.bin', Access: '2998-01-01' },
    { Name: 'thesis.bin', Access: '2999-06-01', 'Not included because': '' },
    { Name: 'secret.bin', Access: '2999-01-01', Path: '' },
  ]);
  expect(readFileSync(join(bag, 'index.html'), 'utf8')).toContain('=Tides &lt;b&gt;');

  const { community, admin } = await administered();
  const folder = new Folder([community]);
  expect(await kepler(['import', bag, '--into', folder.root])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /profile\.json +check +The community's own fields are filled in 1 record/,
    ),
  });
  const { code, communities } = await folder.publish();
  expect([code, await community.titles()]).toEqual([0, ['=Tides <b>', 'Closed']]);
  // Own fields' values wait for their profile.
  community.arc.community.setProfile(readProfile(readFileSync(join(bag, 'profile.json'), 'utf8')));
  await admin.post(`/archivelets/${communities[0].archivelet}/addresses/allow`);
  const moved = async (path: string) => (await fetch(community.url + path, { method: 'HEAD' })).url;
  for (const version of ['', '-v1', '-v2']) {
    const path = `/records/${keyOf(tides)}${version}`;
    const { identifier, metadata, files: theirs } = await recordAt(old.url + path);
    const same = theirs.map(({ url: _url, ...file }) => file);
    expect(await recordAt(await moved(path))).toMatchObject({ identifier, metadata, files: same });
    for (const { url } of theirs)
      expect(await download(url.replace(old.url, community.url))).toEqual(await download(url));
  }
  expect(await moved('/handle/1/42')).toBe(await moved(`/records/${keyOf(tides)}`));
  expect(await download(`${community.url}/download?id=9`)).toEqual(first.buffer);
  expect(await statusOf(`${community.url}/records/${keyOf(closed)}/thesis.bin`)).toBe(403);
  expect(await recordAt(await moved(`/records/${keyOf(closed)}-v1`))).toMatchObject({
    embargo: '2998-01-01',
  });
  expect(community.arc.copies.holders(entryOf(thesis).sha256)).toHaveLength(1);
  expect(await statusOf(`${community.url}/records/${keyOf(removed)}`)).toBe(404);
});

test('a stopped server is only read, a damaged copy is listed, and a failure leaves no bag', async () => {
  const { community, cached } = await communityWithPaper();
  await community.stop();
  writeFileSync(join(community.data, cached), Buffer.alloc(1000));
  const [before, bag] = [contentsOf(community.data), testFolder()];
  const run = (target: string) => kepler(['export', target, '--data', community.data]);
  expect(await run(bag)).toMatchObject({ code: 0, stderr: expect.stringContaining('tables.dat') });
  expectValid(bag);
  expect(tableIn(bag, 'files.csv')[0]['Not included because']).toContain('damaged');
  expect(contentsOf(community.data)).toEqual(before);
  expect((await run(bag)).stderr).toContain('is not empty');

  const parent = testFolder();
  writeFileSync(join(community.data, 'catalogue.sqlite'), 'No database. '.repeat(100));
  expect([(await run(join(parent, 'bag'))).code, readdirSync(parent)]).toEqual([1, []]);
});

test('corrections are exported, also those of own fields and those under an edit that waits', async () => {
  const { arc } = await Community.start();
  const extraFields = [{ id: 'lab', label: 'Lab', kind: 'text', need: 'optional', choices: [] }];
  arc.community.setProfile({ ...DEFAULT_PROFILE, extraFields } as never);
  arc.sources.note({ id: 'ada', name: 'Ada', lastSeen: 0 });
  const item = paper({ title: 'Tides', abstract: 'Private', extra: { lab: 'Private' } });
  arc.ingest.accept('ada', [item]);
  const values = new Map([
    ['abstract', 'Twice a day.'],
    ['extra.lab', 'Sea'],
  ] as const);
  arc.moderation.correct(recordKey('ada', item.id), {
    target: 'listed',
    values,
    maker: '',
    note: '',
  });
  arc.community.setReview(true);
  arc.ingest.accept('ada', [
    edited(item, { metadata: { ...item.content.metadata, title: 'Waves' } }),
  ]);
  const corrected = { abstract: 'Twice a day.', extra: { lab: 'Sea' } };
  expect(
    [...ownRecords(arc, 'http://localhost')].map(({ content }) => content?.metadata),
  ).toMatchObject([
    { title: 'Tides', ...corrected },
    { title: 'Waves', ...corrected },
  ]);
});
