import { expect, test } from 'vitest';
import { Community } from '../e2e/support/community.ts';
import { statusOf } from '../e2e/support/portal.ts';
import { networkOf } from '../core/http/network.ts';

test.each([
  [{ maxConnections: 2 }, 'takes 2 connections'],
  [{ maxAddressConnections: 2 }, 'may have 2 connections'],
])('past %j a tab is refused with the limit, until another leaves', async (limits, message) => {
  const community = await Community.start(limits);
  const [first] = [await community.archivelet(), await community.archivelet()];
  await expect(community.archivelet()).rejects.toThrow(message);
  first.disconnect();
  await expect.poll(() => community.archivelet().then(Boolean)).toBe(true);
});

test('past the limit on registrations, members still log in', async () => {
  const community = await Community.start({ maxRegistrations: 1 });
  const member = await community.archivelet();
  await expect(community.archivelet()).rejects.toThrow('register 1 archivelets in an hour');
  member.disconnect();
  await member.connect();
  expect(await community.archivelets()).toMatchObject([{ online: true }]);
});

test('a tab that floods events is cut off, and the others go on', async () => {
  const community = await Community.start();
  const [flooder, other] = [await community.archivelet('Mallory'), await community.archivelet()];
  for (let n = 0; n < 4000; n++) flooder.client.socket.emit('noise', n);
  await expect.poll(() => flooder.client.socket.connected).toBe(false);
  await other.publish('Undisturbed');
  await expect.poll(() => community.titles()).toEqual(['Undisturbed']);
});

test.each([
  [undefined, 429],
  [['127.0.0.1'], 200],
])(
  'requests are limited by address; with the proxies %j a forwarded one gets %d',
  async (trustProxy, status) => {
    const community = await Community.start({ maxRequests: 1, trustProxy });
    const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });
    const url = `${community.url}/healthz`;
    await Promise.all(Array.from({ length: 10 }, () => statusOf(url, from('192.0.2.1'))));
    const refusal = await fetch(url, from('192.0.2.1'));
    expect([refusal.status, await refusal.text()]).toEqual([
      429,
      expect.stringContaining('1 requests a second'),
    ]);
    expect(await statusOf(url, from('192.0.2.2'))).toBe(status);
    // Arc's own requests to the relay are never counted.
    await (await community.archivelet()).publish('A');
    await expect.poll(() => community.arc.records.lastChange()).toBe(1);
  },
);

test('an IPv6 network counts as one address, and a mapped IPv4 address as itself', () => {
  expect(networkOf('2001:db8::1')).toBe(networkOf('2001:db8::2:3'));
  expect(networkOf('2001:db8::1')).not.toBe(networkOf('2001:db8:0:1::1'));
  expect(networkOf('::ffff:192.0.2.1')).toBe('192.0.2.1');
});
