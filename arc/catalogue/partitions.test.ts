import { expect, test } from 'vitest';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { WorkGroups } from './work-groups.ts';
import { originKey } from './works.ts';

test('works, copies and authors are found across the partitions of a large catalogue', async () => {
  const arc = harvester();
  const named = [
    ['Doe, Jane R.', 'Roe, Rick'],
    ['Doe, Jane', 'Abel, Niels'],
    ['Doe, Jane (0000-0002-1825-0097)', 'Roe, Rick'],
  ];
  for (const [partition, creator] of named.entries()) {
    const source = await repositoryServer();
    source.put('tides', { title: 'Tides', creator, identifier: 'https://doi.org/10.1000/tides' });
    source.put('gone', { title: 'Gone' });
    await arc.harvest(source);
    source.put('gone', null);
    await arc.harvest(source);
    // The next record then gets an id in a later partition, with an empty one between.
    arc.database.run(
      `UPDATE records SET id = ${(partition + 1) * 300_000} WHERE id = ?`,
      arc.records.lastId(),
    );
  }
  const [first] = arc.records.listed([1]);
  const ids = [1, 300_001, 600_001];
  expect(arc.records.ofWork(first).map(({ id }) => id)).toEqual(ids);
  expect(arc.recordWriter.repositoryKeys(first)).toHaveLength(3);

  const { authorships } = arc;
  expect(authorships.stems('', 10)).toEqual(['abel niels', 'doe jane', 'roe rick']);
  expect(authorships.stems('b', 1)).toEqual(['doe jane']);
  expect(authorships.variants('doe jane').map(({ initials, orcid }) => [initials, orcid])).toEqual([
    ['', ''],
    ['', '0000-0002-1825-0097'],
    ['r', ''],
  ]);
  const mentions = authorships.mentionsOf(authorships.variants('roe rick')[0]);
  expect(mentions.map(({ record }) => record).toSorted((a, b) => a - b)).toEqual([1, 600_001]);

  const works = new WorkGroups(arc);
  expect(works.withOrigin(originKey({ identifier: 'oai:test:tides' })).toSorted()).toEqual(
    ids.map((id) => arc.records.byId(id)!.key).toSorted(),
  );
});
