import { expect, test } from 'vitest';
import { DAY } from '../../core/time.ts';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';

/** A repository that reports no deletions, has dropped B, and is due for a complete listing. */
async function setUp() {
  const [source, arc] = [await repositoryServer(['A', 'B', 'C', 'D', 'E']), harvester()];
  source.deletedRecord = 'no';
  await arc.harvest(source);
  source.drop('B');
  await arc.harvest(source);
  expect(source.asked('ListIdentifiers')).toEqual([]);
  arc.time.skew = 7 * DAY;
  return { source, arc };
}

test('a weekly listing finds deletions that are not reported', async () => {
  const { source, arc } = await setUp();
  expect(await arc.harvest(source)).toMatchObject({ removed: 1 });
  expect(arc.titles()).toEqual(['A', 'C', 'D', 'E']);
});

test.each([
  [
    'failed',
    (_source, { resumptionToken }, response) => resumptionToken && response.writeHead(500).end(),
  ],
  ['partial', (source, query) => source.honest(query).replace('2//', '')],
  ['suddenly empty', (source) => source.error('noRecordsMatch')],
])('a %s listing deletes nothing', async (_, reply) => {
  const { source, arc } = await setUp();
  source.intercept = (query, response) =>
    query.verb === 'ListIdentifiers' && reply(source, query, response);
  expect(await arc.harvest(source)).toMatchObject({ removed: 0, warning: expect.any(String) });
  expect(arc.titles()).toHaveLength(5);
});

test('a record that a listing skips, and that is still there, is kept', async () => {
  const { source, arc } = await setUp();
  source.intercept = (query) =>
    query.verb === 'ListIdentifiers' && source.honest(query).replace('test:C', 'test:A');
  await arc.harvest(source);
  expect(arc.titles()).toEqual(['A', 'C', 'D', 'E']);
});

test('only a plain answer that a record is gone confirms it', async () => {
  const { source, arc } = await setUp();
  source.intercept = ({ verb }) => verb === 'GetRecord' && source.error('badArgument');
  expect(await arc.harvest(source)).toMatchObject({
    removed: 0,
    warning: expect.stringContaining('badArgument'),
  });
});
