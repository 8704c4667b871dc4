import { writeFileSync } from 'node:fs';
import { fileUrlBeside } from '../core/addresses.ts';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { FrontProxy } from './support/front-proxy.ts';
import { dataFile, entryOf, pdfFile, sha256Of, type TestFile } from './support/papers.ts';
import { download, type Portal, statusOf } from './support/portal.ts';
import { KeplerProcess } from './support/server.ts';

async function relayUrl(server: Portal, file: TestFile) {
  return fileUrlBeside((await server.archivelets())[0].baseUrl, entryOf(file));
}

test('the tab serves on its first visit, after a hard reload and after its worker is stopped', async ({
  author,
  server,
  context,
}) => {
  const file = await pdfFile('a.pdf');
  await author.publish('A', file);
  const url = await relayUrl(server, file);
  expect((await download(url)).equals(file.buffer)).toBe(true);

  const cdp = await context.newCDPSession(author.page);
  await Promise.all([
    author.page.waitForEvent('load'),
    cdp.send('Page.reload', { ignoreCache: true }),
  ]);
  await expect(author.online).toBeVisible();
  expect((await download(url)).equals(file.buffer)).toBe(true);

  await cdp.send('ServiceWorker.enable');
  await cdp.send('ServiceWorker.stopAllWorkers');
  expect((await download(url)).equals(file.buffer)).toBe(true);
});

test('Online goes when the relay does, or when requests no longer reach the worker', async ({
  author,
  server,
  context,
}) => {
  // Once this is safe Arc asks for nothing more, so the test's own request is the first to fail.
  await author.publish('A', await pdfFile('a.pdf'));
  await expect(author.safeToClose).toBeVisible();
  await server.stop('SIGKILL');
  await expect(author.online).toBeHidden();
  await server.start();
  await expect(author.online).toBeVisible();

  const cdp = await context.newCDPSession(author.page);
  await cdp.send('Network.enable');
  await cdp.send('Network.setBypassServiceWorker', { bypass: true });
  const [{ baseUrl }] = await server.archivelets();
  expect(await statusOf(`${baseUrl}?verb=Identify`)).toBe(502);
  await expect(author.online).toBeHidden();
  await expect.poll(() => server.archivelets()).toMatchObject([{ online: false }]);
  await cdp.send('Network.setBypassServiceWorker', { bypass: false });
  await expect(author.online).toBeVisible();
});

test('drafts and withdrawn files cannot be reached, even by their hash', async ({
  author,
  server,
}) => {
  const file = await pdfFile('a.pdf');
  const url = await relayUrl(server, file);
  await author.draft('A', file);
  expect(await statusOf(url)).toBe(404);
  await author.publishDraft();
  expect(await statusOf(url)).toBe(200);
  expect(await statusOf(url.replace('a.pdf', 'b.html'))).toBe(404);
  await author.withdraw('A');
  expect(await statusOf(url)).toBe(404);
});

const SCRIPT = `indexedDB.open('kepler').onsuccess = () => localStorage.setItem('breached', 'yes')`;
const HOSTILE = [
  ['page.html', 'text/html', `<!doctype html><script>${SCRIPT}</script>`],
  [
    'image.svg',
    'image/svg+xml',
    `<svg xmlns="http://www.w3.org/2000/svg"><script>${SCRIPT}</script></svg>`,
  ],
  ['script.js', 'text/javascript', SCRIPT],
].map(([name, mimeType, text]) => ({ name, mimeType, buffer: Buffer.from(text) }));

test("a published page, image or script cannot run on the app's origin", async ({
  author,
  server,
  context,
}) => {
  const page = await context.newPage();
  const breached = () => page.evaluate(() => localStorage.getItem('breached'));
  // A page of the same origin with no policy of its own, so that only the files' headers protect.
  const host = `${server.url}/healthz`;
  await page.goto(host);

  for (const file of HOSTILE) {
    await author.publish(file.name, file);
    await expect.poll(() => server.availability(file.name)).toBe('cached');
    const { sha256 } = entryOf(file);
    for (const url of [
      await relayUrl(server, file),
      (await server.hit(file.name))!.files[0].url,
      `${server.url}/app/files/${sha256}/${file.name}`,
      `${server.url}/app/own/${sha256}/${file.name}`,
    ]) {
      const saving = page.waitForEvent('download');
      await page.evaluate((href) => void (location.href = href), url);
      expect((await saving).suggestedFilename()).toBe(file.name);
      const outcomes = await page.evaluate(async (src) => {
        const script = Object.assign(document.createElement('script'), { src });
        const loading = new Promise((resolve, reject) =>
          Object.assign(script, { onload: resolve, onerror: reject }),
        );
        document.body.append(script);
        return (await Promise.allSettled([loading, navigator.serviceWorker.register(src)])).map(
          ({ status }) => status,
        );
      }, url);
      expect(outcomes).toEqual(['rejected', 'rejected']);
    }
  }
  expect(await breached()).toBeNull();

  // The same file does run where it is served as a page, so the test can tell the difference.
  await page.route('**/as-a-page', (route) =>
    route.fulfill({ contentType: 'text/html', body: HOSTILE[0].buffer }),
  );
  await page.goto(`${server.url}/as-a-page`);
  await expect.poll(breached).toBe('yes');
});

test('markup in a record stays text in the portal', async ({ author, server, newDevice }) => {
  const title = '<img src=x onerror=alert(1)> "quoted" &amp; </title>';
  await author.publish(title, dataFile('<b>bold.bin'));
  await expect.poll(() => server.titles()).toEqual([title]);
  const { page } = await newDevice();
  await page.goto(`${server.url}/search?q=${encodeURIComponent(title)}`);
  await expect(page.getByRole('searchbox')).toHaveValue(title);
  await page.getByRole('link', { name: title }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
  await expect(page.getByRole('link', { name: '<b>bold.bin' })).toBeVisible();
});

test('a 200 MB file comes through the tab intact', async ({ author, server }, info) => {
  const file = dataFile('large.bin', 200 * 1024 ** 2);
  writeFileSync(info.outputPath(file.name), file.buffer);
  await author.chooseCaching('Link only');
  await author.publish('Large', info.outputPath(file.name));
  expect(sha256Of(await download(await relayUrl(server, file)))).toBe(sha256Of(file.buffer));
});

test('relay and Arc work apart, and Arc catches up on what it missed', async ({ page }) => {
  const env = { KEPLER_RELAY_SECRET: 'a-secret-for-this-test', KEPLER_ADMISSION: 'open' };
  const front = await FrontProxy.start();
  const relay = await KeplerProcess.start(['relay', '--public-url', front.url], env);
  const arc = await KeplerProcess.start(
    ['arc', '--relay', relay.url, '--public-url', front.url, '--search', 'embedded'],
    env,
  );
  try {
    front.route(relay.port, arc.port);
    const author = await new Author(page, front.url).create();
    await author.readyForOffline();
    await arc.stop();
    const file = await pdfFile('a.pdf');
    await author.publish('Meanwhile', file);
    expect((await download(await relayUrl(front, file))).equals(file.buffer)).toBe(true);
    await expect(author.safeToClose).toBeHidden();
    await arc.start();
    await expect(author.safeToClose).toBeVisible();
    expect(await front.availability('Meanwhile')).toBe('cached');
  } finally {
    await Promise.all([arc.dispose(), relay.dispose(), front.close()]);
  }
});
