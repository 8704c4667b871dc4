import { get } from 'node:http';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_LIMITS } from '../cli/settings/settings.ts';
import { systemTime } from '../cli/server/time-sources.ts';
import { CHUNK_BYTES } from '../core/tunnel/events.ts';
import { dataFile, sha256Of } from '../e2e/support/papers.ts';
import { download, statusOf } from '../e2e/support/portal.ts';
import { freePort } from '../e2e/support/ports.ts';
import { removeFolder, scratchFolder } from '../e2e/support/server.ts';
import { replyWith, ScriptedTab } from '../e2e/support/scripted-tab.ts';
import { addRelay } from './relay.ts';

const file = dataFile('data é 论文.html', 5 * CHUNK_BYTES + 17);

async function setUp(deadlineMs?: number) {
  const port = await freePort();
  const publicUrl = `http://127.0.0.1:${port}`;
  const dataDir = scratchFolder();
  const server = Fastify({ forceCloseConnections: true });
  await addRelay(server, {
    dataDir,
    publicUrl,
    secret: 's',
    time: systemTime(),
    deadlineMs,
    admission: 'open',
    limits: DEFAULT_LIMITS,
  });
  await server.listen({ port, host: '127.0.0.1' });
  onTestFinished(async () => {
    await server.close();
    removeFolder(dataDir);
  });
  const tab = await (await ScriptedTab.create(publicUrl)).connect();
  await tab.publish('A', [file]);
  return { tab, publicUrl, url: tab.fileUrl(file) };
}

/** Has the tab offer `length` bytes, and take them from a stream. */
function streamFrom(tab: ScriptedTab, length: number, source: UnderlyingDefaultSource) {
  tab.answer = async ({ kind }) => ({
    status: 'ok',
    length,
    body: kind === 'size' ? null : new ReadableStream(source),
  });
}

test("OAI-PMH is answered by GET and POST, under the relay's headers", async () => {
  const { tab } = await setUp();
  const body = new URLSearchParams('verb=Identify');
  for (const response of [
    await fetch(`${tab.baseUrl}?verb=Identify`),
    await fetch(tab.baseUrl, { method: 'POST', body }),
  ]) {
    expect(await response.text()).toContain(`<baseURL>${tab.baseUrl}</baseURL>`);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/xml; charset=utf-8',
      'content-security-policy': 'sandbox',
      'x-content-type-options': 'nosniff',
    });
  }
  body.set('set', 'a'.repeat(20_000));
  expect(await statusOf(tab.baseUrl, { method: 'POST', body })).toBe(413);
});

test('a file comes whole, in ranges, by HEAD, and not again for its ETag', async () => {
  const { url } = await setUp();
  expect((await download(url)).equals(file.buffer)).toBe(true);

  const part = await fetch(url, { headers: { range: 'bytes=10-300000' } });
  expect(part.headers.get('content-range')).toBe(`bytes 10-300000/${file.buffer.length}`);
  expect(file.buffer.subarray(10, 300_001).equals(Buffer.from(await part.arrayBuffer()))).toBe(
    true,
  );

  const etag = `"${sha256Of(file.buffer)}"`;
  expect(Object.fromEntries((await fetch(url, { method: 'HEAD' })).headers)).toMatchObject({
    etag,
    'content-length': String(file.buffer.length),
    'content-type': 'application/octet-stream',
  });
  expect(await statusOf(url, { headers: { 'if-none-match': etag } })).toBe(304);
  expect(await statusOf(url, { headers: { range: 'bytes=99999999-' } })).toBe(416);
});

test('unknown gives 404, and offline gives 503 with Retry-After', async () => {
  const { tab, url, publicUrl } = await setUp();
  expect(await statusOf(`${publicUrl}/relay/nobody-0000/oai?verb=Identify`)).toBe(404);
  expect(await statusOf(tab.fileUrl(dataFile('other')))).toBe(404);
  expect(await statusOf(url.replace(/[^/]+$/, '..%2Fown'))).toBe(404);
  tab.disconnect();
  for (const address of [url, `${tab.baseUrl}?verb=Identify`]) {
    const response = await fetch(address);
    expect([response.status, response.headers.get('retry-after')]).toEqual([503, '300']);
  }
});

test('a tab that vanishes mid-reply gives a broken transfer', async () => {
  const { tab, url } = await setUp();
  streamFrom(tab, 9 * CHUNK_BYTES, {
    start: (body) => body.enqueue(new Uint8Array(3 * CHUNK_BYTES)),
  });
  const response = await fetch(url);
  tab.disconnect();
  expect(response.status).toBe(200);
  await expect(response.arrayBuffer()).rejects.toThrow('terminated');
});

test('wrong bytes never arrive whole', async () => {
  const { tab, url } = await setUp();
  const hash = sha256Of(file.buffer);
  tab.files.set(hash, Buffer.alloc(file.buffer.length));
  await expect(download(url)).rejects.toThrow('terminated');
  tab.files.set(hash, Buffer.alloc(10));
  expect(await statusOf(url)).toBe(502);
});

test('a tab that sends more than was asked for is cut off', async () => {
  const { tab, url } = await setUp();
  tab.answer = async (request) =>
    request.kind === 'file' ? replyWith(file.buffer) : tab.honestAnswer(request);
  expect(await statusOf(url, { headers: { range: 'bytes=0-9' } })).toBe(502);
});

test('a tab that never answers gives 504', async () => {
  const { tab } = await setUp(1500);
  tab.answer = () => new Promise(() => {});
  expect(await statusOf(`${tab.baseUrl}?verb=Identify`)).toBe(504);
});

test('a reader that stalls holds the tab back, and one that leaves cancels it', async () => {
  const { tab, url } = await setUp();
  let pulled = 0;
  let cancelled = false;
  streamFrom(tab, 2 ** 31, {
    pull(body) {
      pulled += CHUNK_BYTES;
      body.enqueue(new Uint8Array(CHUNK_BYTES));
    },
    cancel: () => void (cancelled = true),
  });
  const stalled = await new Promise((resolve) => get(url, resolve));
  // Other requests go on meanwhile, and give the transfer every chance to run ahead.
  for (let before = -1; before !== pulled;) {
    before = pulled;
    for (let turn = 0; turn < 30; turn++) await statusOf(url, { method: 'HEAD' });
  }
  expect(pulled).toBeLessThan(64 * 1024 ** 2);
  expect(cancelled).toBe(false);
  stalled.destroy();
  await expect.poll(() => cancelled).toBe(true);
});

test('readers who take every place neither take the tab offline nor lock Arc out', async () => {
  const { tab, url } = await setUp();
  tab.answer = (request) =>
    request.kind === 'size' ? new Promise(() => undefined) : tab.honestAnswer(request);
  const leave = new AbortController();
  onTestFinished(() => leave.abort());
  for (let n = 0; n < 256; n++) fetch(url, { signal: leave.signal }).catch(() => undefined);
  await expect.poll(() => tab.requests.filter(({ kind }) => kind === 'size')).toHaveLength(256);
  const identify = `${tab.baseUrl}?verb=Identify`;
  expect(await statusOf(identify)).toBe(503);
  await tab.publish('B');
  expect(await statusOf(identify, { headers: { authorization: 'Bearer s' } })).toBe(200);
});
