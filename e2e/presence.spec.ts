import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { ownBrowser } from './support/own-browser.ts';
import { pdfFile } from './support/papers.ts';

test('hits and landing pages follow presence without a reload', async ({
  author,
  server,
  newDevice,
}) => {
  await author.chooseCaching('Link only');
  await author.publish('A', await pdfFile('a.pdf'));
  await expect(author.safeToClose).toBeVisible();
  const readers = [(await newDevice()).page, (await newDevice()).page];
  await readers[0].goto(`${server.url}/search?q=A`);
  await readers[1].goto((await server.hit('A'))!.url);
  const shown = async (availability: string) => {
    for (const reader of readers) {
      await expect(reader.locator('[data-availability]')).toHaveAttribute(
        'data-availability',
        availability,
      );
    }
  };
  await shown('live');
  await author.page.goto('about:blank');
  await shown('offline');
  await expect(readers[1].getByText('Ada Lovelace is offline')).toBeVisible();
  await author.open();
  await shown('live');
  await author.chooseCaching('Copy before I go offline');
  await shown('cached');
});

test('a tab that freezes without warning goes offline, and comes back by itself', async ({
  server,
}, info) => {
  const browser = await ownBrowser(info.outputPath('profile'), server.url);
  await browser.author.create();
  const resume = await browser.suspendPages();
  try {
    // The relay's heartbeat allows 18 s.
    await expect.poll(() => server.archivelets()).toMatchObject([{ online: false }]);
  } finally {
    resume();
  }
  await expect.poll(() => server.archivelets()).toMatchObject([{ online: true }]);
  await browser.context.close();
});

test('a tab that is told of its freezing leaves, and returns on resume', async ({
  author,
  server,
}) => {
  // Chromium does not freeze a page that Playwright keeps in focus, so the test sends the events.
  await author.page.evaluate(() => document.dispatchEvent(new Event('freeze')));
  await expect.poll(() => server.archivelets()).toMatchObject([{ online: false }]);
  await author.page.evaluate(() => document.dispatchEvent(new Event('resume')));
  await expect.poll(() => server.archivelets()).toMatchObject([{ online: true }]);
});

test('tabs share one connection, and hand it over when one hangs or closes', async ({
  author,
  server,
  context,
}) => {
  const open = async () => {
    const page = await context.newPage();
    const sockets: unknown[] = [];
    page.on('websocket', (socket) => sockets.push(socket));
    return { tab: await new Author(page, server.url).open(), sockets };
  };
  const second = await open();
  await expect(second.tab.online).toBeVisible();
  expect(second.sockets).toHaveLength(0);
  await second.tab.publish('One', await pdfFile('a.pdf'));
  await expect(author.page.getByRole('link', { name: 'One', exact: true })).toBeVisible();
  await expect(second.tab.safeToClose).toBeVisible();

  const cdp = await context.newCDPSession(author.page);
  await cdp.send('Debugger.enable');
  await cdp.send('Debugger.pause');
  await second.tab.publish('Two', await pdfFile('b.pdf'));
  await expect.poll(() => server.availability('Two')).toBe('cached');
  await cdp.send('Debugger.disable');

  await second.tab.page.close();
  await author.publish('Three', await pdfFile('c.pdf'));
  await expect.poll(() => server.availability('Three')).toBe('cached');
});
