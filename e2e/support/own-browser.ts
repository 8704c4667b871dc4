import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { Author } from './author.ts';
import { chromiumLaunch } from './chromium.ts';

/** A browser whose profile is on disk, so that it can be killed and opened again. */
export async function ownBrowser(profile: string, origin: string) {
  // An app that a test installs must not appear in the developer's own menus.
  const env = { ...process.env, XDG_DATA_HOME: profile };
  const context = await chromium.launchPersistentContext(profile, { ...chromiumLaunch(), env });
  const cdp = await context.browser()!.newBrowserCDPSession();
  const processes = async () => (await cdp.send('SystemInfo.getProcessInfo')).processInfo;
  return {
    context,
    author: new Author(context.pages()[0], origin),
    async kill() {
      const closed = once(context, 'close');
      const { id } = (await processes()).find(({ type }) => type === 'browser')!;
      // Playwright starts the browser as the leader of its own process group.
      process.kill(-id, 'SIGKILL');
      await closed;
    },
    /** Stops the pages' processes dead, with no event, and returns the function that resumes them. */
    async suspendPages() {
      const renderers = (await processes()).filter(({ type }) => type === 'renderer');
      for (const { id } of renderers) process.kill(id, 'SIGSTOP');
      return () => renderers.forEach(({ id }) => process.kill(id, 'SIGCONT'));
    },
  };
}
