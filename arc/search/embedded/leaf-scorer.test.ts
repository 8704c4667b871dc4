import { expect, test } from 'vitest';
import { harvester, repositoryServer } from '../../../e2e/support/harvester.ts';
import { SearchService } from '../search-service.ts';

async function ranking(records, text) {
  const [source, arc] = [await repositoryServer(), harvester()];
  for (const record of records) source.put(record.title, record);
  await arc.harvest(source);
  const task = { query: { text, limit: 10 }, presence: { serial: 1, changes: [] }, advice: [] };
  const { ids } = new SearchService(arc.database).find(task);
  return arc.records.listed(ids).map(({ content }) => content.metadata.title);
}

test('a title counts though only the abstract has the stem of a word typed without its accent', async () => {
  const records = [
    { title: 'Información pública', description: 'La informacion.', language: 'es' },
    { title: 'Mareas', description: 'Informacion. '.repeat(6), language: 'es' },
  ];
  expect(await ranking(records, 'informacion')).toEqual(['Información pública', 'Mareas']);
});

test('forms that are repeated past the limit still outrank fewer, and count in no other field', async () => {
  const records = [
    { title: 'Tides', description: 'Tides.' },
    { title: 'Often', description: 'tides tide '.repeat(40) },
    { title: 'Seldom', description: `tides tide ${'ebb flow '.repeat(45)}` },
  ];
  expect(await ranking(records, 'abstract:tides')).toEqual(['Often', 'Tides', 'Seldom']);
  expect(await ranking(records, 'title:tides')).toEqual(['Tides']);
});
