import { test as base } from '@playwright/test';
import { Author } from './author.ts';
import type { Community } from './community.ts';
import { KeplerProcess } from './server.ts';
import { lacks } from './tools.ts';

export { expect } from '@playwright/test';

interface Fixtures {
  /** Flags for `kepler serve`, for `test.use`. */
  flags: string;
  /** A server of the test's own, on the embedded index. */
  server: KeplerProcess;
  /** A server in this process, for a test that plays its administrator too. */
  community: Community;
  /** Ada Lovelace on `page`, past her first run and online. */
  author: Author;
  /** Another browser with empty storage. */
  newDevice: () => Promise<Author>;
}

export const test = base.extend<Fixtures, { needsChromium: void }>({
  needsChromium: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
    async ({}, use) => {
      const reason = lacks('chromium');
      base.skip(reason !== false, reason || '');
      await use();
    },
    { auto: true, scope: 'worker' },
  ],
  flags: ['--search embedded', { option: true }],
  server: async ({ flags }, use, info) => {
    const server = await KeplerProcess.start(['serve', ...flags.split(' ')]);
    await use(server);
    if (info.status !== info.expectedStatus) await info.attach('server', { body: server.output });
    await server.dispose();
  },
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  community: async ({}, use) => {
    const { Community } = await import('./community.ts');
    const community = await Community.create();
    await community.start();
    await use(community);
    await community.dispose();
  },
  author: async ({ page, server }, use) => {
    await use(await new Author(page, server.url).create());
  },
  newDevice: async ({ browser, server }, use) => {
    const pages: Author[] = [];
    await use(async () => {
      pages.push(new Author(await (await browser.newContext()).newPage(), server.url));
      return pages.at(-1)!;
    });
    for (const { page } of pages) await page.context().close();
  },
});
