import type { Page } from '@playwright/test';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { FrontProxy } from './support/front-proxy.ts';
import { pdfFile } from './support/papers.ts';
import { textAt } from './support/portal.ts';
import { KeplerProcess } from './support/server.ts';

function signal() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => (resolve = done));
  return { promise, resolve };
}

async function behindProxy(work: (front: FrontProxy, server: KeplerProcess) => Promise<void>) {
  const front = await FrontProxy.start();
  const flags = ['--search', 'embedded', '--admission', 'open', '--public-url', front.url];
  const server = await KeplerProcess.start(['serve', ...flags]);
  try {
    front.route(server.port, server.port);
    await work(front, server);
  } finally {
    await front.close();
    await server.dispose();
  }
}

/** Lets only the scripts that the page names through, until `release`. */
async function holdLaterScripts(front: FrontProxy, server: KeplerProcess) {
  const first = `${await textAt(`${server.url}/app/`)} /app/service-worker.js`;
  const [held, asked] = [signal(), signal()];
  front.delay = (path) => {
    if (!/\.m?js$/.test(path) || first.includes(path)) return undefined;
    if (path.includes('later-views')) asked.resolve();
    return held.promise;
  };
  return { viewsAsked: asked.promise, release: held.resolve };
}

/** Makes an archivelet, and stops the server while the editor's code is being fetched. */
async function cutOff(page: Page, front: FrontProxy, server: KeplerProcess) {
  const { viewsAsked, release } = await holdLaterScripts(front, server);
  const author = await new Author(page, front.url).open();
  await author.introduce();
  await expect(author.online).toBeVisible();
  await viewsAsked;
  await server.stop();
  release();
  return author;
}

test('Online takes under 150 KB of script, the worker’s share included, and the rest comes later', ({
  page,
}) =>
  behindProxy(async (front, server) => {
    const scriptBytes = () =>
      [...front.sent].reduce((sum, [path, bytes]) => sum + (/\.m?js$/.test(path) ? bytes : 0), 0);
    const workers: string[] = [];
    page.on('worker', (worker) => workers.push(/(\w+)-worker/.exec(worker.url())![1]));
    // No other script arrives, so Online cannot be waiting for one.
    const { release } = await holdLaterScripts(front, server);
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
  }));

test.describe('when the server goes while the app’s code is on its way', () => {
  test('a file that is added meanwhile is taken once the server is back', ({ page }) =>
    behindProxy(async (front, server) => {
      await cutOff(page, front, server);
      // The first request has failed. The next waits, so that a slow start cannot use up the retries.
      const { promise: back, resolve } = signal();
      front.delay = () => back;
      await page.getByLabel('Add files').setInputFiles(await pdfFile('Orbits.pdf'));
      await server.start();
      resolve();
      await expect(page.getByLabel('Title')).toBeVisible();
    }));

  test('and stays away, the author is told to reload, and that mends it', ({ page }) =>
    behindProxy(async (front, server) => {
      const author = await cutOff(page, front, server);
      await page.getByLabel('Add files').setInputFiles(await pdfFile('Orbits.pdf'));
      await expect(page.getByText('Reload this page once it is back')).toBeVisible();
      await server.start();
      await page.reload();
      await author.publish('Orbits', await pdfFile('Orbits.pdf'));
      await expect(author.safeToClose).toBeVisible();
    }));
});
