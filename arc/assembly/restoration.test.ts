import { expect, test } from 'vitest';
import { DAY, formatTime, systemClock } from '../../core/time.ts';
import { communityWithPaper } from '../../e2e/support/operator.ts';
import { textAt } from '../../e2e/support/portal.ts';
import { settleRestored } from './restoration.ts';

test('the first start after a restore makes every record news, and rewrites none', async () => {
  const { community } = await communityWithPaper();
  const rows = () => community.arc.database.all('SELECT * FROM records');
  const before = rows();
  await community.stop();
  settleRestored(community.data, systemClock);
  community.skew = 2 * DAY;
  await community.start();
  const from = formatTime(systemClock() + DAY);
  expect(
    await textAt(`${community.url}/oai?verb=ListRecords&metadataPrefix=oai_dc&from=${from}`),
  ).toContain('Rudolphine tables');
  expect(rows()).toEqual(before);
});
