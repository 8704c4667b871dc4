import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { Community } from '../../e2e/support/community.ts';
import { dataFile } from '../../e2e/support/papers.ts';
import { type Portal, statusOf } from '../../e2e/support/portal.ts';
import { KeplerProcess } from '../../e2e/support/server.ts';
import { ScriptedTab } from '../../e2e/support/scripted-tab.ts';
import { createLog } from './log.ts';

/** More than the sockets between server and reader can hold. */
const large = dataFile('large.dat', 30e6);

async function serve(...flags: string[]) {
  const server = await KeplerProcess.start(['serve', '--search', 'embedded', ...flags]);
  onTestFinished(() => server.dispose());
  return server;
}

/** A response that is not read until the test reads it. */
async function begin(url: string, headers = {}) {
  const [response] = await once(get(url, { headers, agent: false }), 'response');
  return (response as IncomingMessage).on('error', () => {});
}

/** A download that comes from a tab, an event stream and the tab's socket, all open. */
async function keepBusy(server: Portal) {
  const ada = await (await ScriptedTab.create(server.url)).connect();
  await ada.publish('Tables', [large], { caching: 'link' });
  await expect.poll(() => server.availability('Tables')).toBe('live');
  const events = await begin(`${server.url}/live`, { accept: 'text/event-stream' });
  expect(events.headers['content-type']).toBe('text/event-stream');
  return { ada, events, download: await begin((await server.hit('Tables'))!.files[0].url) };
}

function logOf({ output }: KeplerProcess) {
  return (output.match(/^\{.*/gm) ?? []).map((line) => JSON.parse(line));
}

test('on SIGTERM it reports itself unready, finishes a download, and exits with 0', async () => {
  const server = await serve('--shutdown-timeout', '3600');
  const { download } = await keepBusy(server);
  const stopped = server.stop();
  await expect.poll(() => statusOf(`${server.url}/healthz`)).toBe(503);
  expect((await buffer(download)).equals(large.buffer)).toBe(true);
  expect(await stopped).toBe(0);
});

test('a stalled reader holds up a stop no longer than allowed, and the tab comes back', async () => {
  const server = await serve('--shutdown-timeout', '1', '--log-level', 'info');
  const { ada } = await keepBusy(server);
  ada.client.socket.io.reconnection(true);
  expect(await server.stop()).toBe(0);
  await server.start();
  expect(logOf(server).find(({ msg }) => msg === 'Stopped').cutOff).toBeGreaterThan(0);
  await expect.poll(() => ada.client.socket.connected).toBe(true);
  ada.disconnect();
});

test('the log tells what happened, and holds no address or secret', async () => {
  const server = await serve('--log-level', 'info', '--trust-proxy', '127.0.0.1');
  const secret = readFileSync(join(server.data, 'admin-secret'), 'utf8').trim();
  const ada = await (await ScriptedTab.create(server.url)).connect();
  await ada.publish('Somnium');
  await expect.poll(() => server.titles()).toHaveLength(1);
  const headers = { 'x-forwarded-for': '203.0.113.9', authorization: `Bearer ${secret}` };
  for (const path of ['/admin', '/search?q=private', '/private', '/%zz', '/oai']) {
    for (const method of ['GET', 'POST']) await statusOf(server.url + path, { method, headers });
  }
  await server.stop();

  const { id } = ada.identity;
  await expect
    .poll(() => logOf(server))
    .toEqual(
      expect.arrayContaining(
        [
          { msg: 'Started', publicUrl: server.url, time: expect.stringMatching(/^\d{4}-.*Z$/) },
          { msg: 'Registering an archivelet', archivelet: id },
          { msg: 'Harvested an archivelet', source: id, records: 1 },
          { msg: 'Stopped', cutOff: 0 },
        ].map((entry) => expect.objectContaining({ level: 'info', ...entry })),
      ),
    );
  for (const text of [secret, '203.0.113.9', 'private', ada.identity.email]) {
    expect(JSON.stringify(logOf(server))).not.toContain(text);
  }
});

test('what a library hangs on an error or a request is not logged', () => {
  const lines: string[] = [];
  const err = Object.assign(new Error('Refused'), { command: { args: ['a password'] } });
  const req = { method: 'GET', ip: '203.0.113.9', url: '/search?q=private' };
  createLog('warn', { write: (line) => lines.push(line) }).error({ err, req });
  expect(lines).toEqual([expect.stringContaining('Refused')]);
  expect(lines[0]).not.toMatch(/password|203\.0|private/);
});

test.each([
  ['nothing', ''],
  ['headers', 'GET / HTTP/1.1\r\nHost: a\r\nX-Slow: '],
  [
    'a body',
    'POST /oai HTTP/1.1\r\nHost: a\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 900\r\n\r\n',
  ],
])('a client that dribbles %s is cut off, while long responses go on', async (_, opening) => {
  const community = await Community.start({ requestTimeout: 1 });
  const { ada, events, download } = await keepBusy(community);
  const slow = connect(Number(new URL(community.url).port), '127.0.0.1').on('error', () => {});
  slow.write(opening);
  const dribble = setInterval(() => opening && slow.write('a'), 200);
  slow.once('close', () => clearInterval(dribble));
  expect(String(await once(slow, 'data'))).toContain('408');

  expect((await buffer(download)).equals(large.buffer)).toBe(true);
  expect([events.destroyed, ada.client.socket.connected]).toEqual([false, true]);
});

test('a connection on which nothing moves is closed, but never a WebSocket', async () => {
  const community = await Community.start({ idleTimeout: 2 });
  const ada = await community.archivelet();
  const quiet = await begin(`${community.url}/live`);
  await expect(buffer(quiet)).rejects.toThrow('aborted');
  expect(ada.client.socket.connected).toBe(true);
  await ada.publish('Somnium');
  await expect.poll(() => community.titles()).toEqual(['Somnium']);
});
