import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { ownBrowser } from '../support/own-browser.ts';
import { dataFile } from '../support/papers.ts';
import { download, statusOf } from '../support/portal.ts';
import { KeplerProcess } from '../support/server.ts';
import { startMeilisearch } from '../support/tools.ts';
import type { Trial } from './trial.ts';

const VICTIMS = [['server'], ['browser'], ['server', 'browser'], ['meilisearch']];

/** An author publishes and withdraws in a real browser, and the kill comes up to 0.9 s after the button. */
export async function killAroundTab(trial: Trial): Promise<void> {
  const [search, profile] = [trial.path('search'), trial.path('profile')];
  const meilisearch = await startMeilisearch(search);
  const server = await KeplerProcess.start(['serve'], {
    MEILI_URL: meilisearch.url,
    MEILI_MASTER_KEY: meilisearch.key,
  });
  const openBrowser = () => ownBrowser(profile, server.url);
  let browser = await openBrowser();
  /** What the app has called Safe to close, by title. A withdrawn paper keeps its address. */
  const safe = new Map<string, { url: string; size: number; withdrawn: boolean }>();
  const bytesOf = (title: string, size: number) => dataFile(`${title}.bin`, size);
  const titleOf = (round: number) => `Paper n${round}x`;

  async function checkPromises(except: string, some = 4) {
    for (const [title, { url, size, withdrawn }] of [...safe]
      .filter(([name]) => name !== except)
      .slice(-some)) {
      expect(await server.titles(`"${title}"`)).toEqual(withdrawn ? [] : [title]);
      if (withdrawn) expect(await statusOf(url)).toBe(410);
      else expect((await download(url)).equals(bytesOf(title, size).buffer), title).toBe(true);
    }
  }

  try {
    await (await browser.author.create()).publish('First', bytesOf('First', 1));
    await expect(browser.author.safeToClose).toBeVisible();
    safe.set('First', {
      url: (await server.hit('First'))!.files[0].url,
      size: 1,
      withdrawn: false,
    });
    for (let round = 0; trial.goesOn; round++) {
      const [withdraws, size] = [trial.draw(3) === 0, 1 + trial.draw(6_000_000)];
      const listed = [...safe].filter(([, { withdrawn }]) => !withdrawn);
      const target = withdraws ? listed[trial.draw(listed.length)]?.[0] : undefined;
      const title = target ?? titleOf(round);
      await (target
        ? browser.author.view(title)
        : browser.author.draft(title, bytesOf(title, size)));
      // Its supervisor waits ever longer after each kill, and meanwhile the others take its turn.
      const searching = await statusOf(`${meilisearch.url}/health`).then(Boolean, () => false);
      const victims = VICTIMS[round % (searching ? VICTIMS.length : VICTIMS.length - 1)];
      await browser.author.press(target ? 'Withdraw' : 'Publish');
      // Most of the work is over early.
      await setTimeout(trial.draw(31) ** 2);

      const { author } = browser;
      const done = author.page.getByRole('button', {
        name: target ? 'Edit and publish again' : 'Withdraw',
      });
      const stored = await done.isVisible();
      const promised = stored && (await author.safeToClose.isVisible());
      if (victims.includes('meilisearch')) {
        process.kill(meilisearch.pid()!, 'SIGKILL');
        if (trial.draw(2))
          rmSync(join(search, 'meilisearch/data.ms'), { recursive: true, force: true });
      }
      await Promise.all([
        victims.includes('server') && server.stop('SIGKILL'),
        victims.includes('browser') && browser.kill(),
      ]);
      trial.countKill();
      trial.tally(victims.join(' and '));
      if (!promised) trial.tally('before Safe to close');
      if (victims.includes('server')) await server.start();

      // With the browser still dead, only what Arc holds can answer.
      await checkPromises(title);
      const hit = await server.hit(title);
      if (promised) expect(hit?.availability, title).toBe(target ? undefined : 'cached');
      const early = hit && (await download(hit.files[0].url).catch(() => undefined));
      if (early)
        expect(early.equals(bytesOf(title, safe.get(title)?.size ?? size).buffer)).toBe(true);

      if (victims.includes('browser')) await (browser = await openBrowser()).author.open();
      else await expect(done).toBeVisible();
      await expect(browser.author.online).toBeVisible();
      await expect(browser.author.safeToClose).toBeVisible();
      const settled = await server.hit(title);
      if (stored) expect(settled?.availability, title).toBe(target ? undefined : 'cached');
      if (target) safe.get(title)!.withdrawn = !settled;
      else if (settled) safe.set(title, { url: settled.files[0].url, size, withdrawn: false });
    }

    await browser.kill();
    await server.restart('SIGKILL');
    await expect
      .poll(() => server.search(), { timeout: 120_000 })
      .toMatchObject({ engine: 'meilisearch' });
    await checkPromises('', Infinity);
    const kept = [...safe.values()].filter(({ withdrawn }) => !withdrawn);
    expect(kept.length).toBeGreaterThan(0);
    const cached = readdirSync(join(server.data, 'cache'), {
      recursive: true,
      withFileTypes: true,
    }).filter((entry) => entry.isFile());
    expect(
      cached
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name)).length)
        .toSorted((a, b) => a - b),
    ).toEqual(kept.map(({ size }) => size).toSorted((a, b) => a - b));
  } finally {
    await Promise.all([browser.context.close(), server.dispose(), meilisearch.stop()]);
  }
}
