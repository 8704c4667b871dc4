import { expect, test } from 'vitest';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { scratchFolder } from '../../e2e/support/server.ts';
import { RELEASES } from '../../e2e/upgrade/release.ts';
import { itemIn } from '../catalogue/record.ts';
import { needsRereading, rereadAll, rereadBatch } from './rereading.ts';

const rowsOf = ({ database }) => database.all('SELECT * FROM records ORDER BY id');

async function reread(arc) {
  const damaged: string[] = [];
  await rereadAll(arc, new AbortController().signal, (key) => damaged.push(key));
  return damaged;
}

test('records that 0.1.0 harvested are updated, and nothing else in its catalogue changes', async () => {
  const [release, folder] = [RELEASES.find(({ version }) => version === '0.1.0')!, scratchFolder()];
  release.unpack('data', folder);
  const arc = harvester({}, folder);
  arc.time.skew = arc.datestamps.latest() + 1000 - Math.floor(Date.now() / 1000);
  const before = rowsOf(arc);
  expect(await reread(arc)).toEqual([]);

  const restamped = rowsOf(arc).filter((row, place) => row.datestamp !== before[place].datestamp);
  const titles = ['Retreating glaciers', 'Maps of glaciers'];
  expect(restamped.map(({ key }) => key)).toEqual(titles.map((title) => release.keyOf(title)));
  expect(itemIn(restamped[0]).content.metadata.creators).toMatchObject([{ family: 'Agassiz' }]);
  expect(rowsOf(arc).map(({ hidden }) => hidden)).toEqual(before.map(({ hidden }) => hidden));
  expect(arc.recordWriter.row(release.keyOf('Libellous letters'))?.hidden).toBe(2);
  expect(needsRereading(arc)).toBe(false);
});

test('reading again goes in batches, past a damaged record, and ends as a new harvest would', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  source.pageSize = 100;
  for (let n = 0; n < 60; n++) {
    source.put(`${n}`, { title: `Tides ${n}`, description: 'Ebb.', relation: `10.1000/${n}` });
  }
  await arc.harvest(source);
  const fresh = rowsOf(arc);
  expect(needsRereading(arc)).toBe(false);
  // As an earlier reader left them, but for the last.
  arc.database.setFact('reread', '1:done');
  arc.database.run(
    `UPDATE records SET item = json_set(item, '$.content.metadata.doi', '') WHERE id < 60`,
  );
  arc.database.run(`UPDATE originals SET original = '{' WHERE record = 55`);
  const withDoi = () => arc.metadata().filter(({ doi }) => doi).length;
  arc.time.skew = 100;

  rereadBatch(arc);
  expect([withDoi(), needsRereading(arc)]).toEqual([51, true]);
  expect(await reread(arc)).toEqual([fresh[54].key]);
  const rows = rowsOf(arc);
  expect(rows[59]).toEqual(fresh[59]);
  expect(rows[58]).toMatchObject({ item: fresh[58].item, work: fresh[58].work });
  expect(rows[58].datestamp).toBeGreaterThan(fresh[58].datestamp);
  expect(arc.originals.of(arc.records.byId(1)!)?.dublinCore).toContainEqual([
    'description',
    'Ebb.',
  ]);
  expect(await arc.harvest(source, { full: true })).toMatchObject({ updated: 0, unchanged: 60 });
});
