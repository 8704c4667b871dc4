import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { type Browser, type ElementHandle, launch, type Page } from 'puppeteer-core';
import { chromiumPath, firefoxPath } from './tools.ts';

function familyOf(pid: string): string[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return [pid, ...children.flatMap(familyOf)];
}

/** An author in a browser as the system ships it. Playwright drives only its own build of Firefox. */
export class PuppeteerAuthor {
  readonly page: Page;
  readonly #browser: Browser;
  readonly #downloads: string;
  readonly #polling: { timeout: number; intervals: number[] };

  private constructor(browser: Browser, page: Page, downloads: string, timeout: number) {
    this.#polling = { timeout, intervals: [100] };
    this.#browser = browser;
    this.page = page;
    this.#downloads = downloads;
  }

  /** Opens the app in a new profile under `folder`. Each step fails after `timeout` ms, and names itself. */
  static async open(
    name: 'firefox' | 'chromium',
    folder: string,
    origin: string,
    timeout = 30_000,
  ) {
    const downloadPath = join(folder, 'downloads');
    const userDataDir = join(folder, 'profile');
    for (const path of [downloadPath, userDataDir]) mkdirSync(path, { recursive: true });
    const browser = await launch({
      userDataDir,
      // To report traffic, the browser would hold on to what it downloads.
      networkEnabled: false,
      protocolTimeout: timeout,
      timeout,
      ...(name === 'firefox'
        ? {
            browser: 'firefox',
            executablePath: firefoxPath(),
            extraPrefsFirefox: {
              'browser.download.dir': downloadPath,
              'browser.download.folderList': 2,
            },
          }
        : {
            executablePath: chromiumPath() ?? chromium.executablePath(),
            // As under Playwright, since containers seldom allow Chromium's sandbox.
            args: ['--no-sandbox'],
            downloadBehavior: { policy: 'allow', downloadPath },
          }),
    });
    // Not the first tab, which Firefox may still be loading.
    const page = await browser.newPage();
    page.setDefaultTimeout(timeout);
    await page.goto(`${origin}/app/`);
    return new PuppeteerAuthor(browser, page, downloadPath, timeout);
  }

  /** The first element with that text, in any shadow root. */
  async find(selector: string, text: string) {
    // Firefox applies the page's CSP to Puppeteer's own `waitForFunction`.
    const look = () =>
      this.page.evaluateHandle(
        (wanted, words) => {
          const roots: ParentNode[] = [document];
          for (const root of roots) {
            for (const element of root.querySelectorAll('*')) {
              if (element.shadowRoot) roots.push(element.shadowRoot);
              if (element.matches(wanted) && element.textContent.trim().startsWith(words))
                return element;
            }
          }
          return null;
        },
        selector,
        text,
      );
    let found;
    await expect
      .poll(async () => (found = (await look()).asElement()), {
        ...this.#polling,
        message: `The page shows ${selector} "${text}"`,
      })
      .toBeTruthy();
    return found as unknown as ElementHandle;
  }

  /** Puppeteer clicks where an element was a moment ago, so a click that misses is made again. */
  async press(name: string) {
    await expect(async () => {
      const element = await this.find('button, a', name);
      const clicks = await element.evaluateHandle((target) => {
        const events: Event[] = [];
        target.addEventListener('click', (event) => events.push(event));
        return events;
      });
      await element.click();
      expect(await clicks.evaluate(({ length }) => length), `Clicks on "${name}"`).toBe(1);
    }).toPass(this.#polling);
  }

  async field(label: string) {
    const element = await this.find('label', label);
    const field = await element.evaluateHandle((found) => (found as HTMLLabelElement).control);
    return field as ElementHandle<HTMLInputElement>;
  }

  async restore(zip: string) {
    await (await this.field('Restore a backup')).uploadFile(zip);
    await this.find('p', 'Your backup is restored');
  }

  /** Resolves to the zip's path, once it is whole. */
  async saveBackup() {
    await this.press('Settings');
    await this.press('Save a backup');
    // A download under way has another ending, beside which Firefox keeps an empty placeholder.
    await expect
      .poll(() => readdirSync(this.#downloads), this.#polling)
      .toEqual([expect.stringMatching(/\.zip$/)]);
    return join(this.#downloads, readdirSync(this.#downloads)[0]);
  }

  /** What all the browser's processes hold now, in MB, less the system's file cache. Linux only. */
  memory() {
    const kilobytes = familyOf(String(this.#browser.process()!.pid)).flatMap(
      (pid) =>
        readFileSync(`/proc/${pid}/status`, 'utf8').match(/(?<=Rss(Anon|Shmem):\s+)\d+/g) ?? [],
    );
    return kilobytes.reduce((sum, amount) => sum + Number(amount), 0) / 1024;
  }

  close() {
    return this.#browser.close();
  }
}
