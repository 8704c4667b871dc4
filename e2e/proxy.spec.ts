import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { chromium } from '@playwright/test';
import { Agent, request } from 'undici';
import { Author } from './support/author.ts';
import { startCaddy } from './support/caddy.ts';
import { chromiumLaunch } from './support/chromium.ts';
import { expect, test as base } from './support/fixtures.ts';
import { pdfFile } from './support/papers.ts';
import { freePort } from './support/ports.ts';
import { KeplerProcess } from './support/server.ts';
import { lacks } from './support/tools.ts';

const guide = readFileSync('docs/operator-guide.md', 'utf8');

/** A file as the guide prints it, for another host. */
function printed(path: string, host: string) {
  const [, text] = new RegExp(`^# ${path}\n([^]*?)\`\`\``, 'm').exec(guide)!;
  return text.replaceAll('papers.example.org', host);
}

async function deploy() {
  const host = `localhost:${await freePort()}`;
  const {
    KEPLER_DATA: _data,
    KEPLER_CACHE: _cache,
    ...env
  } = parseEnv(printed('/etc/kepler.env', host));
  const server = await KeplerProcess.start(undefined, env);
  const sites = printed('/etc/caddy/Caddyfile', host).replace(':8080', `:${server.port}`);
  const caddy = await startCaddy(sites);
  const origin = `https://${host}`;
  const get = async (url: string, headers = {}, localAddress = '127.0.0.1') => {
    const dispatcher = new Agent({ localAddress, connect: { ca: caddy.ca, family: 4 } });
    const response = await request(new URL(url, origin), { headers, dispatcher });
    const body = Buffer.from(await response.body.arrayBuffer());
    await dispatcher.close();
    return { status: response.statusCode, headers: response.headers, body };
  };
  return { server, caddy, origin, get };
}

const test = base.extend<{ site: Awaited<ReturnType<typeof deploy>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  site: async ({}, use) => {
    const site = await deploy();
    await use(site);
    await site.caddy.stop();
    await site.server.dispose();
  },
});
test.skip(Boolean(lacks('caddy')), lacks('caddy') || '');

test("behind the guide's proxy an invited author publishes, and a reader reads", async ({
  site,
}) => {
  const { server, caddy, origin, get } = site;
  const browser = await chromium.launch({ ...chromiumLaunch(), args: [caddy.chromiumFlag] });
  try {
    const admin = await browser.newPage();
    await admin.goto(/Admin: +(\S+)/.exec(server.output)![1]);
    await admin.getByRole('link', { name: 'Who may publish', exact: true }).first().click();
    await admin.getByLabel('Who is it for?').fill('Ada');
    await admin.getByRole('button', { name: 'Make a link' }).click();
    const invitation = await admin.getByText(`${origin}/app/#invitation=`).innerText();
    expect(await admin.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);

    const author = new Author(await browser.newPage(), origin);
    let framesSent = 0;
    author.page.on('websocket', (socket) => socket.on('framesent', () => framesSent++));
    await author.open(new URL(invitation).hash);
    await author.introduce();
    const file = await pdfFile('orbits.pdf');
    await author.publish('On elliptical orbits', file);
    await expect(author.safeToClose).toBeVisible();
    expect(framesSent).toBeGreaterThan(0);

    const reader = await browser.newPage();
    await reader.goto(`${origin}/search?q=elliptical`);
    await reader.getByRole('link', { name: 'On elliptical orbits' }).click();
    await expect(reader.getByText('Ada Lovelace is online')).toBeVisible();
    const saving = reader.waitForEvent('download');
    await reader.getByRole('link', { name: 'orbits.pdf' }).click({ modifiers: ['Alt'] });
    expect(readFileSync(await (await saving).path())).toEqual(file.buffer);

    const [{ url, files }] = (await server.search()).hits;
    const [{ baseUrl }] = await server.archivelets();
    const fromTab = baseUrl.replace(/oai$/, `files/${files[0].sha256}/orbits.pdf`);
    for (const address of [files[0].url, fromTab]) {
      const part = await get(address, { range: 'bytes=100-199' });
      expect(part).toMatchObject({ status: 206, body: file.buffer.subarray(100, 200) });
    }

    const forged = { 'x-forwarded-host': 'forged.example', forwarded: 'host=forged.example' };
    const list = '?verb=ListRecords&metadataPrefix=oai_dc';
    for (const address of [
      url,
      '/api/search?q=',
      '/relay/archivelets',
      `/oai${list}`,
      baseUrl + list,
      '/sitemap.xml',
    ]) {
      const direct = server.url + address.replace(origin, '');
      for (const { headers, body } of [
        await get(address, forged),
        await get(direct, { ...forged, host: 'forged.example' }),
      ]) {
        expect(String(body), address).toContain(origin);
        expect(JSON.stringify(headers) + String(body), address).not.toMatch(/forged|127\.0\.0\.1/);
      }
    }

    // The tab comes back by itself, and the reader's page learns of it through its event stream.
    expect(await server.stop()).toBe(0);
    await expect(author.online).toBeHidden();
    await server.start();
    await expect(author.online).toBeVisible();
    await expect(reader.getByText('Ada Lovelace is online')).toBeVisible();
    await author.page.close();
    await expect(reader.getByText(/Ada Lovelace is offline/)).toBeVisible();
    expect((await get(files[0].url)).body).toEqual(file.buffer);
  } finally {
    await browser.close();
  }
});

test('forwarded addresses count only from the proxy that --trust-proxy names', async ({ site }) => {
  const { server, origin, get } = site;
  /** Asks under ever new forged addresses until the limit of 10 requests is met, if it is. */
  const meetsLimit = async (via: string, from: string) => {
    for (let n = 1; n < 40; n++) {
      const { status } = await get(`${via}/healthz`, { 'x-forwarded-for': `203.0.113.${n}` }, from);
      if (status === 429) return true;
    }
    return false;
  };
  const statusFor = async (from: string) => (await get('/healthz', {}, from)).status;

  server.env.KEPLER_MAX_REQUESTS = '1';
  await server.restart();
  expect([await meetsLimit(origin, '127.0.0.2'), await statusFor('127.0.0.3')]).toEqual([
    true,
    200,
  ]);
  expect(await meetsLimit(server.url, '127.0.0.4')).toBe(true);

  delete server.env.KEPLER_TRUST_PROXY;
  await server.restart();
  expect([await meetsLimit(origin, '127.0.0.2'), await statusFor('127.0.0.3')]).toEqual([
    true,
    429,
  ]);
  expect(server.output).toContain('Name it with --trust-proxy');
});
