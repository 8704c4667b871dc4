import { expect, test } from 'vitest';
import { DAY } from '../../core/time.ts';
import { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { communityWithPaper } from '../../e2e/support/operator.ts';
import { withdrawn } from '../../e2e/support/papers.ts';
import { statusOf } from '../../e2e/support/portal.ts';
import { kepler } from '../../e2e/support/server.ts';

const bearing = (secret: string) => ({ headers: { authorization: `Bearer ${secret}` } });

async function scrape(url: string, secret: string) {
  const response = await fetch(url, bearing(secret));
  expect(response.headers.get('content-type')).toContain('version=0.0.4');
  const samples = (await response.text()).matchAll(/^(\w.*) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, series, value]) => [series, Number(value)]));
}

test('the administrator alone gets figures that follow the community', async () => {
  const { community, ada, paper } = await communityWithPaper();
  const url = `${community.url}/admin/metrics`;
  const figures = () => scrape(url, community.arc.adminSecret.read());
  const source = await repositoryServer(['A', 'B']);
  await kepler(['harvest', source.url, '--data', community.data]);
  expect([await statusOf(url), await statusOf(url, bearing('wrong'))]).toEqual([401, 401]);
  expect(await statusOf(`${community.url}/relay/metrics`)).toBe(404);
  expect(await figures()).toMatchObject({
    process_resident_memory_bytes: expect.any(Number),
    kepler_archivelets_online: 1,
    kepler_relay_tabs: 1,
    kepler_cache_bytes: 1000,
    'kepler_records{origin="local"}': 1,
    'kepler_records{origin="outside"}': 2,
    'kepler_repositories{state="ok"}': 1,
    'kepler_search_engine{engine="embedded"}': 1,
    'kepler_http_request_duration_seconds_count{method="GET",route="/admin/metrics",status="401"}': 2,
  });

  await ada.put(withdrawn(paper));
  community.arc.community.setReview(true);
  await ada.publish('Somnium');
  source.intercept = (_query, response) => response.writeHead(403).end();
  community.skew = DAY;
  community.arc.schedule.startDue();
  await expect.poll(figures).toMatchObject({
    kepler_cache_bytes: 0,
    'kepler_records{origin="local"}': 0,
    'kepler_held_back_records{reason="review"}': 1,
    'kepler_repositories{state="paused"}': 1,
    'kepler_harvests_total{source="repository",outcome="failed"}': 1,
  });
});

test('no path or method that a visitor makes up adds a series', async () => {
  const community = await Community.start();
  const seriesAfter = async (name: string, method: string) => {
    for (const path of [name, `records/${name}`, `relay/${name}/oai`, `app/${name}`]) {
      await statusOf(`${community.url}/${path}`);
    }
    await statusOf(`${community.url}/${name}`, { method });
    const figures = await scrape(
      `${community.url}/admin/metrics`,
      community.arc.adminSecret.read(),
    );
    return Object.keys(figures).filter((series) => /^kepler_(?!.*admin)/.test(series));
  };
  expect(await seriesAfter('one', 'DELETE')).toEqual(await seriesAfter('two', 'PURGE'));
});

test('a relay that runs alone gives its figures for its secret', async () => {
  const relaySecret = 'a-secret-for-this-relay';
  const community = await Community.start({ relaySecret });
  await community.stop();
  await community.start('relay');
  await community.archivelet();
  const url = `${community.url}/relay/metrics`;
  expect([await statusOf(url), await statusOf(url, bearing('wrong'))]).toEqual([401, 401]);
  expect(await scrape(url, relaySecret)).toMatchObject({
    kepler_relay_tabs: 1,
    kepler_relay_arc_connected: 0,
  });
});
