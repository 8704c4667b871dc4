import { expect, onTestFinished, test, vi } from 'vitest';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { WorkGroups } from './work-groups.ts';

const TABLES = {
  records: `SELECT id, key, source, identifier, local, change, hidden, type, work, revision, item, citation, doi,
    added = datestamp FROM records ORDER BY id`,
  keys: 'SELECT * FROM work_keys ORDER BY record, key',
  authorships: 'SELECT * FROM authorships ORDER BY record, stem',
  facets: `SELECT record, work, local, date, title, facet_values, uncached, title_length, abstract_length, packed
    FROM facets ORDER BY record`,
  words: 'SELECT * FROM temp.every_word ORDER BY doc, col, offset',
};

test('rows that were made beforehand are those that the ordinary way gives', async () => {
  const [source, other] = [await repositoryServer(), await repositoryServer()];
  const paper = {
    title: 'Küsten und Gezeiten',
    creator: [
      'Noether, Emmy',
      'Emmy Noether',
      'Doe, J. R. (0000-0002-1825-0097)',
      'Sea University',
    ],
    description: 'Die Küsten ändern sich.',
    subject: ['Tides', 'tides', '潮汐'],
    language: 'de',
    date: '2020-03',
    identifier: ['https://doi.org/10.1000/tides', 'arXiv:2101.00010', 'ISBN 978-0-306-40615-7'],
  };
  source.put('first', paper);
  other.put('twin', paper);
  // So long that its page is read on the other thread.
  source.put('bare', { title: '松花江', description: 'Ebb and flow. '.repeat(2000) });
  const harvested = async () => {
    const arc = harvester();
    for (const each of [source, other]) await arc.harvest(each);
    arc.database.exec(
      'CREATE VIRTUAL TABLE temp.every_word USING fts5vocab (main, words, instance)',
    );
    return Object.values(TABLES).map((sql) => arc.database.all(sql));
  };
  const sharesAnyKey = vi.spyOn(WorkGroups.prototype, 'sharesAnyKey');
  onTestFinished(() => sharesAnyKey.mockRestore());
  const prepared = await harvested();
  expect(sharesAnyKey.mock.results.map(({ value }) => value)).toEqual([false, false, true]);
  const [first, bare, twin] = prepared[0];
  expect([twin.work === first.work, bare.work === first.work]).toEqual([true, false]);

  sharesAnyKey.mockReturnValue(true);
  expect(prepared).toEqual(await harvested());
  expect(prepared.map((rows) => rows.length > 2)).not.toContain(false);
});
