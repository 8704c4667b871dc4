import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { fileUrlBeside } from '../../core/addresses.ts';
import { expect, test } from '../support/fixtures.ts';
import { dataFile, entryOf } from '../support/papers.ts';
import { figure, seconds } from './figure.ts';

const MB = 200;

test('a 200 MB file', async ({ author, server }, info) => {
  const file = dataFile('large.bin', MB * 1024 ** 2);
  const entry = entryOf(file);
  writeFileSync(info.outputPath(file.name), file.buffer);
  async function rate(url: string) {
    const hash = createHash('sha256');
    const took = await seconds(async () =>
      pipeline(await new Promise<IncomingMessage>((resolve) => get(url, resolve)), hash),
    );
    expect(hash.digest('hex')).toBe(entry.sha256);
    return MB / took;
  }

  await author.chooseCaching('Link only');
  await author.publish('Large', info.outputPath(file.name));
  const [{ baseUrl }] = await server.archivelets();
  figure('from the tab', await rate(fileUrlBeside(baseUrl, entry)), 'MB/s', { atLeast: 40 });
  await author.chooseCaching('Copy before I go offline');
  await expect.poll(() => server.availability('Large'), { timeout: 120_000 }).toBe('cached');
  figure('from the cache', await rate((await server.hit('Large'))!.files[0].url), 'MB/s');
  figure("the server's peak memory", server.peakMemory(), 'MB', { atMost: 300 });
});
