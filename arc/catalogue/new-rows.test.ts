import { expect, test } from 'vitest';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';

const TABLES = {
  records: 'SELECT * FROM records ORDER BY id',
  keys: 'SELECT * FROM work_keys ORDER BY record, key',
  authorships: 'SELECT * FROM authorships ORDER BY record, stem',
  facets: `SELECT record, work, local, date, title, facet_values, uncached, title_length, abstract_length, packed
    FROM facets ORDER BY record`,
  words: 'SELECT * FROM temp.every_word ORDER BY doc, col, offset',
};

test('rows that were made beforehand are those that indexing the stored records gives', async () => {
  const [source, other, arc] = [await repositoryServer(), await repositoryServer(), harvester()];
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
  source.put('bare', { title: '松花江' });
  await arc.harvest(source);
  await arc.harvest(other);
  arc.database.exec('CREATE VIRTUAL TABLE temp.every_word USING fts5vocab (main, words, instance)');
  const tables = () => Object.values(TABLES).map((sql) => arc.database.all(sql));
  const harvested = tables();
  const [first, bare, twin] = harvested[0];
  expect([twin.work === first.work, bare.work === first.work]).toEqual([true, false]);

  for (const { key } of harvested[0])
    arc.database.transaction(() => arc.repositoryRecords.derive(key));
  expect(tables()).toEqual(harvested);
  expect(harvested.map((rows) => rows.length > 2)).not.toContain(false);
});
