import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, test } from 'vitest';
import { Administrator, adminSecretOf } from '../../e2e/support/administrator.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { dataFile, entryOf } from '../../e2e/support/papers.ts';
import { statusOf } from '../../e2e/support/portal.ts';
import { registering } from '../../e2e/support/registering.ts';
import { hire } from '../../e2e/support/staffed.ts';
import { digestOf } from '../catalogue/digest.ts';
import { recordKey } from '../catalogue/keys.ts';
import type { Access } from './page/access.ts';

/** No route here may be opened to a reviewer, whatever it declares. */
const SETTINGS =
  /^\/admin(\/?$|\/(admission|archivelets|invitations|sources|profile|dois|staff|log|metrics)\b)/;

/** Starts a community, and notes every route under /admin as Fastify's router gets it. */
async function withRoutes() {
  const routes: { method: string; url: string; access: Access }[] = [];
  const listen = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url, config }) => {
      if (!url.startsWith('/admin') || url === '/admin/sign-in') return;
      for (const each of [method].flat())
        routes.push({ method: each, url, access: config?.access });
    });
  subscribe('fastify.initialization', listen);
  const started = await registering().finally(() => unsubscribe('fastify.initialization', listen));
  return { ...started, routes };
}

test('every route lets in exactly those whom it names', async () => {
  const { community, admin, routes } = await withRoutes();
  const { database, submissions, staff } = community.arc;
  const outside = await repositoryServer(['Outside']);
  const source = (await admin.post('/sources', { url: outside.url })).path.split('/').at(-1)!;
  await expect.poll(() => admin.text('/sources')).toContain('Up to date');
  await admin.post('/admission', { admission: 'open', review: 'true' });
  const tab = await community.archivelet('Private Person');
  const file = dataFile('a.bin');
  const item = await tab.publish('Private paper', [file]);
  await expect.poll(() => tab.copyState(item.id)).toBe('held');
  const chief = await hire(community, admin, { name: 'Chief', role: 'administrator' });
  const reviewer = await hire(community, admin, { name: 'Reviewer' });
  const stranger = await hire(community, admin, { name: 'Botanist', subjects: 'Botany' });
  const gone = await hire(community, admin, { name: 'Gone', role: 'administrator' });
  await admin.post(`${gone.path}/remove`);
  const other = await Administrator.signIn(community);

  const values = { key: submissions.keys('review')[0], preset: 'theses', ...entryOf(file) };
  const ids = { sources: source, staff: reviewer.path.split('/').at(-1) };
  const addressOf = (url: string) =>
    community.url +
    url.replace(/:(\w+)/g, (_, name) => values[name] ?? ids[url.split('/')[2]] ?? tab.identity.id);
  const fields = { admission: 'approval', label: 'x', name: 'x', reason: 'x', rejection: 'x' };
  const form = { ...fields, url: outside.url, digest: digestOf(item) };
  const bearing = (secret: string) => ({
    headers: { authorization: `Bearer ${secret}` },
    csrf: '',
  });
  const signedIn = ({ cookie, csrf }) => ({ headers: { cookie }, csrf });
  const visitors = {
    nobody: { headers: {}, csrf: admin.csrf },
    forger: signedIn({ cookie: admin.cookie.replace(/=.*/, '=none'), csrf: admin.csrf }),
    removed: signedIn(gone.session),
    prometheus: bearing(staff.renewMetricsToken()),
    script: bearing(adminSecretOf(community)),
    stranger: signedIn(stranger.session),
    reviewer: signedIn(reviewer.session),
    chief: signedIn(chief.session),
    operator: signedIn(admin),
  };
  const tables =
    'facts actions sessions staff submissions decisions takedowns blocks invitations repositories records';
  const state = () =>
    tables
      .split(' ')
      .map((table) =>
        database.all(
          `SELECT * FROM ${table} ${table === 'facts' ? "WHERE name NOT IN ('clock', 'timekeeper')" : ''}`,
        ),
      );
  const before = state();

  function refusalOf(who: string, reads: boolean, { url, access }): number | undefined {
    const hasSession = ['stranger', 'reviewer', 'chief', 'operator'].includes(who);
    if (url === '/admin/sign-out' && !hasSession) return 303;
    if (['nobody', 'forger', 'removed'].includes(who)) return 401;
    if (who === 'script') return reads ? undefined : 401;
    if (who === 'prometheus') return reads ? (access === 'metrics' ? undefined : 403) : 401;
    if (who === 'chief' || who === 'operator') return undefined;
    if (access !== 'reviewer') return /^\/admin\/?$/.test(url) ? 303 : 403;
    return who === 'stranger' && url.includes(':key') ? 403 : undefined;
  }

  expect(routes.length).toBeGreaterThan(100);
  for (const route of routes) {
    const { method, url, access } = route;
    if (SETTINGS.test(url)) expect(`${url} ${access}`).toMatch(/ (administrator|metrics)$/);
    const reads = ['GET', 'HEAD'].includes(method);
    const ask = (headers, _csrf: string) => {
      const body = reads ? undefined : new URLSearchParams({ ...form, _csrf });
      return fetch(addressOf(url), { method, headers, body, redirect: 'manual' });
    };
    if (access === 'anyone') {
      expect([url, await (await ask({}, '')).text()]).not.toContainEqual(
        expect.stringContaining('Private'),
      );
      continue;
    }
    for (const [who, { headers, csrf }] of Object.entries(visitors)) {
      const refusal = refusalOf(who, reads, route);
      // HEAD runs the same code as GET, so only its refusals are worth their time.
      if (method === 'HEAD' && !refusal) continue;
      // Whoever may act sends another session's CSRF token, gets as far as its check, and changes nothing.
      const response = await ask(headers, refusal ? csrf : other.csrf);
      const text = await response.text();
      const said = `${who} ${method} ${url} ${response.status}`;
      if (refusal) expect(said).toBe(`${who} ${method} ${url} ${refusal}`);
      else if (reads) expect(said).toMatch(/ (200|404)$/);
      else
        expect([said, text.includes('out of date')]).toEqual([expect.stringMatching(/403$/), true]);
      const kept = ['set-cookie', 'cache-control'].map((name) => response.headers.get(name));
      expect([said, ...kept]).toEqual([said, null, 'no-store']);
      if (refusal ?? who === 'stranger')
        expect([said, /Private/.test(text)]).toEqual([said, false]);
    }
  }
  expect(state()).toEqual(before);
  expect(await reviewer.session.text(`/records/${values.key}`)).toContain('Private paper');
  expect(await statusOf(`${community.url}/admin/unknown`)).toBe(401);
  expect((await admin.open(`/records/${recordKey('no', 'such')}`)).status).toBe(404);
}, 120_000);
