import { once } from 'node:events';
import { get } from 'node:http';
import { PassThrough } from 'node:stream';
import Fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { browserOf } from '../../e2e/support/portal.ts';
import { Turns } from './turns.ts';
import { RequestOrder } from './request-order.ts';

const ROBOT = { 'user-agent': 'examplebot/1.0' };

/** A server with urgent work under way. Its clock stands, so every turn stands back until `free`. */
async function busyServer() {
  const clock = { now: 0 };
  const turns = new Turns(() => clock.now);
  const server = Fastify({ trustProxy: true, forceCloseConnections: true });
  onTestFinished(() => server.close());
  new RequestOrder(turns).govern(server);
  const served: string[] = [];
  server.get('/:name', async ({ params }) => String(served.push(params.name)));
  const downloads: PassThrough[] = [];
  server.get('/download', async () => {
    const body = new PassThrough();
    downloads.push(body);
    body.write('It never ends');
    return body;
  });
  const url = await server.listen({ host: '127.0.0.1', port: 0 });
  await turns.take('earlier', () => (clock.now += 100));
  void turns.first(() => new Promise(() => undefined));
  const ask = (name: string, headers: object, address = '192.0.2.1') =>
    fetch(`${url}/${name}`, { headers: { ...headers, 'x-forwarded-for': address } });
  const free = () => (clock.now += 5000);
  return { server, url, turns, served, downloads, ask, free };
}

test('a reader is served during a crawl, and a script need not wait for all of it', async () => {
  const { turns, served, ask, free } = await busyServer();
  const crawl = Array.from({ length: 30 }, () => ask('crawler', ROBOT));
  await expect.poll(() => turns.waiting).toBe(30);
  crawl.push(ask('script', { 'user-agent': 'curl/8' }));
  await expect.poll(() => turns.waiting).toBe(31);
  expect((await ask('reader', browserOf('Ada'))).status).toBe(200);
  expect(served).toEqual(['reader']);
  free();
  expect((await Promise.all(crawl)).every(({ ok }) => ok)).toBe(true);
  expect(served.slice(0, 4)).toEqual(['reader', 'crawler', 'script', 'crawler']);
});

test('a request is dropped if its client leaves before its turn', async () => {
  const { server, url, turns, served, ask, free } = await busyServer();
  const connected = once(server.server, 'connection');
  const leaver = get(`${url}/gone`).on('error', () => undefined);
  await expect.poll(() => turns.waiting).toBe(1);
  const [socket] = await connected;
  leaver.destroy();
  await expect.poll(() => socket.destroyed).toBe(true);
  free();
  await ask('next', ROBOT);
  expect(served).toEqual(['next']);
});

test('a crawler that poses as a browser gains no priority by abandoning requests', async () => {
  const { server, url, turns, served, downloads, ask } = await busyServer();
  const headers = { ...browserOf('Ada'), 'x-forwarded-for': '192.0.2.1' };
  await Promise.all(Array.from({ length: 4 }, () => ask('download', headers)));
  expect(downloads).toHaveLength(4);
  const connected = once(server.server, 'connection');
  const leaver = get(`${url}/gone`, { headers }).on('error', () => undefined);
  await expect.poll(() => turns.waiting).toBe(1);
  const closed = once((await connected)[0], 'close');
  leaver.destroy();
  await closed;
  ask('next', headers).catch(() => undefined);
  await expect.poll(() => turns.waiting + served.length).toBe(2);
  expect(served).toEqual([]);
});

test.for([
  ['robot', () => ROBOT],
  ['crawler that poses as many browsers', (n: number) => browserOf(`reader ${n % 5}`)],
] as const)(
  'under overload a %s is told to come back, and nobody else is',
  async ([, headersOf]) => {
    const { turns, served, downloads, ask, free } = await busyServer();
    // One that reaches the server alone is a reader's, so these first four are kept under way.
    const asked = Array.from({ length: 4 }, (_, n) => ask('download', headersOf(n)));
    await expect.poll(() => downloads.length + turns.waiting).toBe(4);
    asked.push(...Array.from({ length: 16 }, (_, n) => ask('crawler', headersOf(n))));
    await expect.poll(() => downloads.length + turns.waiting).toBe(20);
    vi.spyOn(turns, 'delay', 'get').mockReturnValue(3000);

    const refused = await ask('crawler', headersOf(99));
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '30']);
    expect((await ask('reader', browserOf('Ada'), '192.0.2.2')).status).toBe(200);
    asked.push(ask('script', { 'user-agent': 'curl/8' }), ask('neighbour', browserOf('Bo')));
    await expect.poll(() => downloads.length + turns.waiting + served.length).toBe(23);
    free();
    expect((await Promise.all(asked)).every(({ ok }) => ok)).toBe(true);
  },
);

test('a robot that changes its name cannot fill the queue', async () => {
  const { turns, ask, free } = await busyServer();
  const named = (n: number) => ({ 'user-agent': `examplebot/${n}` });
  const asked = Array.from({ length: 100 }, (_, n) => ask('crawler', named(n)));
  await expect.poll(() => turns.waiting).toBe(100);
  vi.spyOn(turns, 'delay', 'get').mockReturnValue(3000);
  expect((await ask('crawler', named(100))).status).toBe(503);
  asked.push(ask('script', ROBOT, '192.0.2.2'));
  await expect.poll(() => turns.waiting).toBe(101);
  free();
  expect((await Promise.all(asked)).every(({ ok }) => ok)).toBe(true);
});
