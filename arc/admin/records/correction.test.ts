import { expect, test } from 'vitest';
import { backup } from '../../../cli/backup/backup.ts';
import { restore } from '../../../cli/backup/restore.ts';
import {
  acceptCorrections,
  correctionsIn,
  declineCorrections,
  undecidedRecords,
} from '../../../core/archivelet/corrections.ts';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { personNamed } from '../../../core/metadata/metadata.ts';
import { readName } from '../../../core/names/name.ts';
import { administered } from '../../../e2e/support/administered.ts';
import { Administrator } from '../../../e2e/support/administrator.ts';
import { Community } from '../../../e2e/support/community.ts';
import { noDatacite } from '../../../e2e/support/datacite.ts';
import { Folder, recordAt, titled } from '../../../e2e/support/folder.ts';
import { testFolder } from '../../../e2e/support/operator.ts';
import { dataFile, edited, entryOf, paper } from '../../../e2e/support/papers.ts';
import { textAt } from '../../../e2e/support/portal.ts';
import { registering } from '../../../e2e/support/registering.ts';
import { deposit, formOn, reviewer } from '../../../e2e/support/reviewing.ts';
import { SimulatedArchivelet } from '../../../e2e/support/simulated-archivelet.ts';
import { Form } from '../../web/form.ts';
import { typedIn, valuesOf } from './correction-values.ts';

const described = async ({ url }: Community, key: string) =>
  (await recordAt(`${url}/records/${key}`)).metadata;

test('the form changes only what was typed over, also in a long list', () => {
  const creators = Array.from({ length: 120 }, (_, n) => readName(`Doe${'x'.repeat(n)}, Jane`));
  const { metadata } = paper({ title: 'Two\nlines ', abstract: 'a\r\nb', creators }).content;
  const sheet = { metadata, profile: DEFAULT_PROFILE, from: 100 };
  const typed = (fields = {}) => typedIn(new Form({ ...valuesOf(sheet), ...fields }), sheet);
  expect(typed().values.size).toBe(0);
  const { values, inputAt } = typed({
    'creators.100.name': '',
    'creators.101.name': 'Noether, Emmy',
    'creators.120.name': 'Curie, Marie',
    'creators.120.place': '1',
  });
  expect([...values]).toEqual([
    [
      'creators',
      [
        readName('Curie, Marie'),
        ...creators.slice(0, 100),
        readName('Noether, Emmy'),
        ...creators.slice(102),
      ],
    ],
  ]);
  expect(inputAt('metadata.creators.0.orcid')).toBe('creators.120.orcid');
});

test('a correction is validated, refused if stale, reaches every reader and can be undone', async () => {
  const { community, admin } = await administered();
  const creators = [personNamed('Ada')];
  const files = [entryOf(dataFile('a.bin'))];
  const item = paper({ title: 'On tdies', creators }, { files, embargo: '2999-01-01' });
  const [key] = deposit(community, [item]);
  const page = `/records/${key}/correct`;
  const grace = await reviewer(community, 'Grace');
  const [first, second] = [await formOn(grace, page), await formOn(admin, page)];
  const wrong = await first({ title: ' ', doi: 'none', 'creators.0.orcid': '12' });
  expect(['title', 'doi', 'creators.0.orcid'].map((name) => wrong.mistake(name))).toEqual([
    'Title: missing.',
    'DOI: not valid.',
    'ORCID iD: not valid.',
  ]);
  expect((await first()).text).toContain('the same as before');

  const before = community.arc.records.byKey(key)!;
  community.skew = 100;
  const done = await first({ title: 'On tides', note: 'A typo', embargo: '', files: '' });
  expect(done.html).toContain('On <del>tdies</del><ins>tides</ins>');
  expect(done.text).toMatch(/Grace, just now: Corrected “On tides”: Title\. Note: “A typo”/);
  expect(await community.titles('tides')).toEqual(['On tides']);
  const from = new Date((before.datestamp + 50) * 1000).toISOString().replace('.000', '');
  const list = `${community.url}/oai?verb=ListRecords&metadataPrefix=oai_dc&from=${from}`;
  expect(await textAt(list)).toContain('On tides');
  const after = community.arc.records.byKey(key)!;
  expect(after).toMatchObject({ content: { files, embargo: '2999-01-01' } });
  expect(after.lineage.ancestors).toEqual([before.lineage.revision]);

  const stale = await second({ title: 'On tdies', date: '2020' });
  expect([stale.status, stale.value('title'), stale.value('date')]).toEqual([
    409,
    'On tides',
    '2020',
  ]);
  const next = edited(item, { metadata: { ...item.content.metadata, volume: '3' } });
  deposit(community, [item, next, item]);
  expect(await described(community, key)).toMatchObject({ title: 'On tides', volume: '3' });
  const earlier = [{ metadata: next.content.metadata, files: [], embargo: '' }];
  deposit(community, [edited(next, { earlier })]);
  expect((await described(community, key)).title).toBe('On tides');
  await (
    await formOn(admin, `/records/${key}`, `/records/${key}/uncorrect`)
  )();
  expect((await described(community, key)).title).toBe('On tdies');
  expect((await described(community, `${key}-v1`)).title).toBe('On tides');

  community.arc.community.setReview(true);
  const waiting = paper('WAVES');
  const [other] = deposit(community, [waiting]);
  const approval = `/records/${other}/correct-and-approve`;
  const early = await formOn(grace, approval);
  deposit(community, [edited(waiting, { files })]);
  expect((await early({ title: 'Waves' })).text).toContain('Its author has changed');
  expect(await community.titles('waves')).toEqual([]);
  await (
    await formOn(grace, approval)
  )({ title: 'Waves' });
  expect(await community.titles('waves')).toEqual(['Waves']);
});

test('a restore keeps an emptied field empty, and asks for the other corrections again', async () => {
  const { community, admin } = await administered();
  const [key] = deposit(community, [paper({ title: 'Tdies', abstract: 'Call 555', volume: '1' })]);
  const correct = async (fields: Record<string, string>) =>
    (await formOn(admin, `/records/${key}/correct`))(fields);
  await correct({ title: 'Tides' });
  community.arc.community.setReview(true);
  const [unseen] = deposit(community, [paper('Roe is a fraud')]);
  const saved = `${testFolder()}/backup`;
  await backup(saved, community.data);
  await correct({ title: 'On tides', abstract: '', volume: '2' });
  await (
    await formOn(admin, `/records/${unseen}/correct-and-approve`)
  )({ title: 'A reply' });
  await community.stop();
  await restore(saved, { data: community.data, replace: true });
  await community.start();
  expect(await described(community, key)).toMatchObject({
    title: 'Tides',
    abstract: '',
    volume: '1',
  });
  const operator = await Administrator.signIn(community);
  for (const path of [`/records/${unseen}`, '/oai?verb=ListRecords&metadataPrefix=datacite', '/']) {
    const text = await textAt(community.url + path);
    expect([text.includes(unseen), text.includes('fraud')], path).toEqual([true, false]);
  }
  expect(await operator.text('/review')).toContain('Lost corrections (2)');
  // Readers get no title, so only the author's tells the staff which record it is.
  expect(await operator.text('/review?show=lost')).toContain('Roe is a fraud');
  await (
    await formOn(operator, `/records/${unseen}/correct`)
  )({ title: 'A reply' });
  expect(await operator.text(`/records/${key}`)).toContain('withdrawal: Title, Volume.');
  await operator.post(`/records/${key}/settle`);
  expect(await operator.text('/review')).not.toContain('Lost corrections');
  expect((await community.titles()).toSorted()).toEqual(['A reply', 'Tides']);
});

test('a correction reaches another community only once its author accepts it', async () => {
  const [{ community: home, admin }, away] = [await administered(), await Community.start()];
  const ada = (await SimulatedArchivelet.member([home.url, away.url])).goOnline();
  const id = await ada.publish({ title: 'Tdies', communities: [ada.home, ada.away] });
  await expect.poll(() => ada.waiting()).toEqual([]);
  home.arc.community.setReview(true);
  const { key } = (await home.hit('Tdies'))!;
  await (
    await formOn(admin, `/records/${key}/correct`)
  )({ title: 'Tides', note: 'A typo' });
  const { store } = ada;
  const offered = () => correctionsIn(store, store.records.get(id)!, ada.home);
  await expect.poll(offered).toMatchObject([{ field: 'title', value: 'Tides', note: 'A typo' }]);
  const ids = offered().map((each) => each.id);
  expect(undecidedRecords(store)).toHaveLength(1);
  await declineCorrections(store, ids);
  expect(undecidedRecords(store)).toEqual([]);
  expect([await home.titles(), await away.titles()]).toEqual([['Tides'], ['Tdies']]);

  await acceptCorrections(store, id, ada.home, ['another']);
  expect(ada.content(id).metadata.title).toBe('Tdies');
  await acceptCorrections(store, id, ada.home, ids);
  await expect.poll(() => away.titles()).toEqual(['Tides']);
  await expect.poll(() => ada.waiting()).toEqual([]);
  expect(store.receipts.get(id)!.hold).toBeNull();
  expect(home.arc.corrections.of(key)).toEqual([]);
  ada.goOffline();
});

test('kepler publish names a correction, and leaves it standing', async () => {
  const community = await Community.start();
  const folder = new Folder([community], { 'tides/record.json': titled('Tdies') });
  const key = (await folder.publish()).url('tides').split('/').at(-1);
  const grace = await reviewer(community, 'Grace');
  await (
    await formOn(grace, `/records/${key}/correct`)
  )({ title: 'Tides' });
  const again = await folder.publish();
  expect([again.code, again.changes]).toEqual([0, { tides: 'unchanged' }]);
  expect(again.said('tides')).toContain(
    `Grace has corrected metadata.title at ${community.url} to "Tides".`,
  );
  expect(await community.titles()).toEqual(['Tides']);
});

test.skipIf(noDatacite)('DataCite hears of a correction', async () => {
  const { admin, send, settle, held, keyOf } = await registering({ types: ['article'] });
  const item = await send(paper({ title: 'Tdies', creators: [personNamed('Ada')], date: '2020' }));
  expect(JSON.stringify(held(item))).toContain('Tdies');
  await (
    await formOn(admin, `/records/${keyOf(item)}/correct`)
  )({ title: 'Tides' });
  await settle();
  expect(JSON.stringify(held(item))).toContain('Tides');
});
