import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DAY } from '../../core/time.ts';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { isPublicAddress } from './web.ts';

test('requests name a contact, and take gzip', async () => {
  const [source, arc] = [await repositoryServer(['A']), harvester()];
  source.intercept = (query, response) =>
    response.setHeader('content-encoding', 'gzip').end(gzipSync(source.honest(query)));
  expect(await arc.harvest(source)).toMatchObject({ added: 1 });
  expect(source.requests[0].headers).toMatchObject({
    'user-agent': expect.stringMatching(/^Kepler\/.*mailto:arc@example\.org/),
    'accept-encoding': expect.stringContaining('gzip'),
  });
});

test.each([
  [503, { 'retry-after': '20' }],
  [429, { 'retry-after': 'Mon, 01 Jan 2001 00:00:20 GMT', date: 'Mon, 01 Jan 2001 00:00:00 GMT' }],
])('Retry-After is honoured on %d', async (status, headers) => {
  const [source, arc] = [await repositoryServer(['A']), harvester()];
  source.intercept = (_query, response) =>
    source.requests.length === 2 && response.writeHead(status, headers).end();
  expect(await arc.harvest(source)).toMatchObject({ added: 1 });
  expect(arc.waits.map(Math.floor)).toEqual([20]);
});

test('a long Retry-After goes into the schedule, and 403 pauses it', async () => {
  const [source, arc] = [await repositoryServer(['A']), harvester()];
  await arc.harvest(source);
  source.intercept = (_query, response) =>
    response.writeHead(503, { 'retry-after': 3 * DAY }).end();
  await arc.harvest(source);
  arc.time.skew = 3 * DAY - 60;
  expect([arc.waits, arc.repositories.due()]).toEqual([[], []]);
  source.intercept = (_query, response) => response.writeHead(403).end();
  await arc.harvest(source);
  expect(arc.repositories.all()).toMatchObject([{ paused: 1 }]);
});

test.each([
  ['a server that never answers', (response) => response, 'did not answer within'],
  ['a web page sent as 200', () => '<!DOCTYPE html><p>Maintenance', 'web page'],
  ['a page that is cut off', () => '<OAI-PMH><ListRecords><record>', 'Not well-formed'],
])('%s is tried again with growing waits, and then named', async (_, reply, reason) => {
  const [source, arc] = [await repositoryServer(['A']), harvester({ timeoutMs: 1000 })];
  source.intercept = ({ verb }, response) => verb === 'ListRecords' && reply(response);
  expect((await arc.harvest(source)).error).toContain(reason);
  expect(arc.waits.map((wait) => Math.floor(Math.log2(wait)))).toEqual([0, 1, 2]);
});

test.each([
  ['a reply that unpacks past the limit', Buffer.alloc(33 * 1024 ** 2, ' '), 'more than 32 MB'],
  ['DTD entities', '<!DOCTYPE a [<!ENTITY e "x">]><OAI-PMH>&e;</OAI-PMH>', 'entities'],
])('%s: refused at the first try', async (_, body, reason) => {
  const [source, arc] = [await repositoryServer(), harvester()];
  source.intercept = ({ verb }, response) =>
    verb === 'ListRecords' && response.setHeader('content-encoding', 'gzip').end(gzipSync(body));
  expect((await arc.harvest(source)).error).toContain(reason);
  expect(source.asked('ListRecords')).toHaveLength(1);
});

test('redirects are followed, but never from a public to a private address', async () => {
  const [source, target] = [await repositoryServer(), await repositoryServer(['A'])];
  source.intercept = (query, response) =>
    response
      .writeHead(302, { location: `${target.url}?${new URLSearchParams(query).toString()}` })
      .end();
  // Both are on loopback; this harvester is told that the first is on the internet.
  const wary = harvester({ isPublic: () => source.requests.length === 0 });
  await expect(wary.harvest(source)).rejects.toThrow('private address');
  expect(target.requests).toEqual([]);
  expect(await harvester().harvest(source)).toMatchObject({ added: 1 });
});

test('only addresses on the internet count as public', () => {
  const others = [
    '127.0.0.1',
    '10.1.2.3',
    '169.254.1.1',
    '100.64.0.1',
    '0.0.0.0',
    '::1',
    'fd00::1',
    '::ffff:192.168.0.1',
  ];
  expect([...others, '1.2.3.4', '2a00::1'].filter(isPublicAddress)).toEqual(['1.2.3.4', '2a00::1']);
});
