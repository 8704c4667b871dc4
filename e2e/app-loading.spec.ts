import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { FrontProxy } from './support/front-proxy.ts';
import { pdfFile } from './support/papers.ts';
import { textAt } from './support/portal.ts';
import { KeplerProcess } from './support/server.ts';

test('Online takes under 150 KB of script, the worker’s share included, and the rest comes later', async ({
  page,
}) => {
  const front = await FrontProxy.start();
  const flags = ['--search', 'embedded', '--admission', 'open', '--public-url', front.url];
  const server = await KeplerProcess.start(['serve', ...flags]);
  try {
    front.route(server.port, server.port);
    const scriptBytes = () =>
      [...front.sent].reduce((sum, [path, bytes]) => sum + (/\.m?js$/.test(path) ? bytes : 0), 0);
    const workers: string[] = [];
    page.on('worker', (worker) => workers.push(/(\w+)-worker/.exec(worker.url())![1]));
    // Only the scripts that the page names arrive, so Online cannot be waiting for another.
    const first = `${await textAt(`${server.url}/app/`)} /app/service-worker.js`;
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    front.delay = (path) => (/\.m?js$/.test(path) && !first.includes(path) ? held : undefined);
    const author = await new Author(page, front.url).open();
    await author.introduce();
    await expect(author.online).toBeVisible();
    expect(scriptBytes()).toBeGreaterThan(20_000);
    expect(scriptBytes()).toBeLessThan(150_000);
    release();
    await author.readyForOffline();
    expect(workers).toEqual([]);

    await front.close();
    await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    await page
      .getByLabel('Add files')
      .setInputFiles(await pdfFile('a.pdf', ['doi:10.1234/orbits']));
    await expect(page.getByLabel('DOI')).toHaveValue('10.1234/orbits');
    expect(workers).toEqual(['pdf']);
    const buffer = Buffer.from('[{"type": "article-journal", "title": "Passages"}]');
    await page.getByLabel('Add files').setInputFiles({ name: 'a.json', mimeType: '', buffer });
    await expect(page.getByText('Passages')).toBeVisible();
    expect(workers).toEqual(['pdf', 'bibliography']);
  } finally {
    await front.close();
    await server.dispose();
  }
});
