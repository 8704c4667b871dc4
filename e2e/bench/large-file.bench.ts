import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { fileUrlBeside } from '../../core/addresses.ts';
import { expect, test } from '../support/fixtures.ts';
import { dataFile, entryOf } from '../support/papers.ts';
import { figure, percentile, seconds } from './figure.ts';

const MB = 200;
const PLAIN_SERVER = `
  const server = http.createServer((_, response) => fs.createReadStream(process.argv[1]).pipe(response));
  server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port));`;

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
  const fromTab = () => rate(fileUrlBeside(baseUrl, entry));
  const thrice = [await fromTab(), await fromTab(), await fromTab()];
  figure('from the tab', percentile(thrice, 50), 'MB/s', { atLeast: 40 });
  await author.chooseCaching('Copy before I go offline');
  await expect.poll(() => server.availability('Large'), { timeout: 120_000 }).toBe('cached');
  const plain = spawn(process.execPath, ['-e', PLAIN_SERVER, info.outputPath(file.name)]);
  const urls = [
    (await server.hit('Large'))!.files[0].url,
    String((await once(plain.stdout, 'data'))[0]),
  ];
  const rates: number[][] = [[], []];
  for (let run = 0; run < 5; run++) {
    for (const [which, url] of urls.entries()) rates[which].push(await rate(url));
  }
  plain.kill();
  const [cached, baseline] = rates.map((each) => percentile(each, 50));
  figure('from the cache', cached, 'MB/s');
  figure('from a plain Node file server', baseline, 'MB/s');
  figure('the cache against it', (100 * cached) / baseline, '%', { atLeast: 80 });
  figure("the server's peak memory", server.peakMemory(), 'MB', { atMost: 300 });
});
