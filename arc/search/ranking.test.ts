import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../core/time.ts';
import { edited, paper, withdrawn } from '../../e2e/support/papers.ts';
import { removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { Database } from '../catalogue/database.ts';
import { openStores } from '../assembly/open-stores.ts';
import { SearchService } from './search-service.ts';

function catalogueOf(papers) {
  const folder = scratchFolder();
  const { database, ingest, records, sources } = openStores(folder, systemClock);
  onTestFinished(() => (database.close(), removeFolder(folder)));
  sources.note({ id: 'ada-1', name: 'Ada', lastSeen: 0, announcement: null });
  ingest.accept(
    'ada-1',
    papers.map((metadata) => paper(metadata)),
  );
  const service = new SearchService(database);
  const finder =
    (asked) =>
    (text, more = {}, advice = []) => {
      const presence = { serial: 1, changes: [] };
      const found = asked.find({ query: { text, limit: 10, ...more }, presence, advice });
      const titles = records.listed(found.ids).map(({ content }) => content.metadata.title);
      return { ...found, titles };
    };
  return Object.assign(finder(service), {
    database,
    accept: (items) => ingest.accept('ada-1', items),
    afresh: () => finder(new SearchService(new Database(database.path, { readonly: true }))),
  });
}

const many = (count, metadataOf) => Array.from({ length: count }, (_, n) => metadataOf(n));

test('the best match is first however many newer ones there are, and pages give each hit once', () => {
  const find = catalogueOf([
    { title: 'Oldest', abstract: 'A comet, a comet and a comet.' },
    ...many(5100, (n) => ({ title: `Note ${n}`, abstract: 'A comet, a star and a moon.' })),
  ]);
  expect(find('comet').titles[0]).toBe('Oldest');
  const paged = many(12, (n) => find('comet', { offset: n * 10 }).ids).flat();
  expect(paged).toEqual(find('comet', { limit: 120 }).ids);
  expect(new Set(paged).size).toBe(120);
  expect(find('comet', { offset: 5100 }).ids).toHaveLength(1);
  // In a large catalogue, one hit for three words is little.
  expect(find('oldest comet comets moon')).toMatchObject({ byMostWords: true });
});

test('a common word finds the same after any changes as it does after a restart', () => {
  const find = catalogueOf(many(400, (n) => ({ title: `Comet ${n}`, abstract: 'Comet, comet.' })));
  const papers = many(3, (n) => paper({ title: `Late ${n}`, abstract: 'A comet.' }));
  const renamed = edited(papers[0], {}, 'Comet, comet, comet');
  const moved = { ...papers[1].content.metadata, abstract: 'A star.' };
  const totals = [
    [],
    papers,
    [renamed],
    [edited(papers[1], { metadata: moved }), withdrawn(papers[2])],
    many(300, (n) => paper(`Another comet ${n}`)),
    [withdrawn(renamed)],
  ].map((changes) => {
    find.accept(changes);
    const found = find('comet', { limit: 1000 });
    expect(found).toEqual(find.afresh()('comet', { limit: 1000 }));
    return found.total;
  });
  expect(totals).toEqual([400, 403, 403, 401, 701, 700]);
});

test('of two words one slip away, the correction is the one in the titles that the others find', () => {
  const find = catalogueOf([
    { title: 'Spoken search' },
    ...many(30, (n) => ({ title: `Note ${n}`, abstract: 'Each is spoken.' })),
  ]);
  expect(find('spoken seach').corrections).toEqual([{ typed: 'seach', word: 'search' }]);
});

test.each(['हिन्दी', 'λόγος', 'தமிழ்', 'ภาษาไทยดี', 'كَتَبَ', 'İstanbul'])(
  '%s is found as a word and in a phrase',
  (word) => {
    const find = catalogueOf([{ title: 'Note', abstract: `On ${word} today` }, { title: 'Other' }]);
    for (const text of [word, `"${word} today"`])
      expect(find(text, { match: 'all' }).titles).toEqual(['Note']);
  },
);

test('rows from before an upgrade give the same answers', () => {
  const find = catalogueOf(many(30, (n) => ({ title: `Comet ${n}`, subjects: [`s${n % 4}`] })));
  const asked = ['comet', { facets: { subject: 3 }, filters: { subject: ['S1'] } }];
  const before = find(...asked);
  find.database.run('UPDATE facets SET packed = NULL WHERE record % 2');
  expect([before.total, find.afresh()(...asked)]).toEqual([8, before]);
});

test('a value is spelled as a listed record has it', () => {
  const find = catalogueOf([]);
  const papers = ['COMETS', 'Comets'].map((subject) =>
    paper({ title: 'Note', subjects: [subject] }),
  );
  const subjects = () => find('', { facets: { subject: 5 } }).facets.subject;
  find.accept(papers);
  expect(subjects()).toMatchObject([{ value: 'COMETS', count: 2 }]);
  find.accept([withdrawn(papers[0])]);
  expect(subjects()).toMatchObject([{ value: 'Comets', count: 1 }]);
});

test('words next to each other rank above the same words apart', () => {
  const find = catalogueOf([
    { title: 'Together', abstract: 'One red giant near one blue dwarf.' },
    { title: 'Apart', abstract: 'One red dwarf near one blue giant.' },
  ]);
  expect(find('red giants').titles).toEqual(['Together', 'Apart']);
  expect(find('red dwarfs').titles).toEqual(['Apart', 'Together']);
});

test('Meilisearch settles a tie, and neither adds a hit nor buries a better one', () => {
  const find = catalogueOf([
    { title: 'Comet' },
    ...['A', 'B'].map((title) => ({ title, abstract: 'A comet.' })),
    { title: 'C' },
  ]);
  expect(find('comets').titles).toEqual(['Comet', 'B', 'A']);
  expect(find('comets', {}, [4, 2, 999])).toMatchObject({ titles: ['Comet', 'A', 'B'], total: 3 });
});

test('a longer list of a facet’s values only adds to the shorter one', () => {
  const find = catalogueOf(many(60, (n) => ({ title: 'Note', subjects: [`s${(n * 37) % 45}`] })));
  const values = (subject) => find('', { facets: { subject } }).facets.subject;
  for (const count of [1, 7, 20, 30]) expect(values(count)).toEqual(values(45).slice(0, count));
});

test('undated records are a year of their own, and in no range', () => {
  const find = catalogueOf([{ title: 'Dated', date: '1609' }, { title: 'Undated' }]);
  expect(find('', { filters: { year: ['none'] } }).titles).toEqual(['Undated']);
  expect(find('', { years: { to: 2000 } }).titles).toEqual(['Dated']);
});
