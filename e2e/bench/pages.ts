import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { recordKey } from '../../arc/catalogue/keys.ts';
import { Administrator } from '../support/administrator.ts';
import { levelPages } from '../support/level-pages.ts';
import { paper } from '../support/papers.ts';
import { browserOf, statusOf } from '../support/portal.ts';
import { ScriptedTab } from '../support/scripted-tab.ts';
import type { KeplerProcess } from '../support/server.ts';
import { latencies, percentile } from './figure.ts';

const RUNS = 9;
/** These keep an answer until something changes. */
const KEPT = ['/', '/search', '/years', '/subjects', '/people', '/feed', 'a year', 'a repository'];

/**
 * Each page's median time in milliseconds, and for those that are kept also its time right after a
 * change. Each change is a new paper, so the catalogue has 72 records more afterwards.
 */
export async function pageTimes(server: KeplerProcess): Promise<Record<string, number>> {
  const { cookie } = await Administrator.signIn(server);
  const timeOf = async (path: string) => {
    const headers = { ...browserOf('a reader'), ...(path.startsWith('/admin') && { cookie }) };
    let status = 0;
    const [time] = await latencies(
      [server.url + path],
      async (url) => (status = await statusOf(url, { headers })),
    );
    expect(status, path).toBe(200);
    return time;
  };
  const tab = await (await ScriptedTab.create(server.url)).connect();
  const change = async () => {
    const fresh = paper({ title: `A change, ${crypto.randomUUID()}` });
    await tab.put(fresh);
    // Not by a search, which would take in the change before the page has to.
    const url = `${server.url}/api/records/${recordKey(tab.identity.id, fresh.id)}`;
    while ((await statusOf(url)) !== 200) await setTimeout(10);
  };
  const medianOf = async (path: string, before: () => unknown) => {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      await before();
      times.push(await timeOf(path));
    }
    return percentile(times, 50);
  };

  const pages = await levelPages(server);
  const medians: Record<string, number> = {};
  for (const [name, path] of Object.entries(pages))
    medians[name] = await medianOf(path, () => undefined);
  for (const name of KEPT) medians[`${name}, after a change`] = await medianOf(pages[name], change);
  tab.disconnect();
  return medians;
}
