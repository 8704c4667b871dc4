import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '../../e2e/support/operator.ts';
import { remainsOf } from '../../e2e/support/remains.ts';
import { Database } from '../catalogue/database.ts';
import { PENDING } from '../health/catalogue-layout.ts';
import { WordIndex } from '../search/embedded/word-index.ts';
import { clearCatalogue, emptyLog } from './free-pages.ts';

test('a catalogue too large to compact is cleared in steps, while it is being written', () => {
  const folder = testFolder();
  const database = new Database(join(folder, 'catalogue.sqlite'));
  const words = new WordIndex(database);
  const metadata = ['', '', '', '', ''];
  const add = (id: number, more = '') => {
    const text = Array.from(
      { length: 300 },
      (_, n) => `w${(id * 7919 + n * 104_729).toString(36)}`,
    );
    database.quickTransaction(() => words.add(id, [...metadata, `${text.join(' ')} ${more}`]));
  };
  const markers = ['qzaindexedwombk', 'qzbfreedpagesk'];
  for (let id = 1; id <= 600; id++) add(id, id === 7 ? markers[0] : '');
  database.run("INSERT INTO texts VALUES ('a', ?, 1)", markers[1].repeat(300_000));
  database.run('DELETE FROM texts');
  words.remove(7);
  emptyLog(database);
  expect(remainsOf(folder, markers)).toHaveLength(2);

  let steps = 0;
  for (const _step of clearCatalogue(database, 0)) add(1000 + steps++, 'later');
  expect([steps > 3, emptyLog(database), remainsOf(folder, markers)]).toEqual([true, true, []]);
  expect(words.matching('later')).toHaveLength(steps);
  expect([database.fact(PENDING.compaction), database.hasTable('zeros')]).toEqual(['', false]);
  expect(database.column('PRAGMA integrity_check')).toEqual(['ok']);
  database.close();
});
