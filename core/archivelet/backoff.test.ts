import { expect, test } from 'vitest';
import { NewerRecord } from '../record-upgrade.ts';
import { connectionRefusal, retryDelay, statusAfter } from './backoff.ts';

test('retries are spread over seconds, and none waits ten', () => {
  expect(retryDelay(1) - retryDelay(0)).toBeGreaterThan(3000);
  expect(retryDelay(1)).toBeLessThan(10_000);
});

test('a full relay is tried again, and one of another release is not', () => {
  const after = (data) => statusAfter(connectionRefusal(Object.assign(new Error('Why'), { data })));
  expect(after({ code: 'limit' })).toEqual({ state: 'deferred', code: 'limit', reason: 'Why' });
  expect(after(undefined)).toEqual({ state: 'refused', code: 'protocol' });
});

test('a record of a newer release asks for an update, and is no failure of the browser', () => {
  expect(statusAfter(new NewerRecord())).toEqual({ state: 'needs-update' });
});
