import { expect, test } from 'vitest';
import { fileHeaders, planFileResponse } from './file-response.ts';

const file = { name: 'a.pdf', size: 100, sha256: 'abc' };
const plan = (headers: Record<string, string>, method = 'GET') =>
  planFileResponse({ method, header: (name) => headers[name] }, file);

test.each(['a.html', 'a.svg', 'a.js', 'a.pdf.xml', 'pdf'])('%s is an inert attachment', (name) => {
  expect(fileHeaders(name)).toEqual({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment;/),
    'content-security-policy': 'sandbox',
    'x-content-type-options': 'nosniff',
  });
});

test('a name in any script, with quotes, makes one valid header', () => {
  const headers = new Headers(fileHeaders('论文 "é"; x=1.PDF'));
  expect(headers.get('content-type')).toBe('application/pdf');
  expect(headers.get('content-disposition')).toMatch(/^inline;.*filename\*=UTF-8''%E8%AE%BA/);
});

test.each([
  [{}, 200, { start: 0, end: 100 }],
  [{ range: 'bytes=0-9' }, 206, { start: 0, end: 10 }],
  [{ range: 'bytes=90-' }, 206, { start: 90, end: 100 }],
  [{ range: 'bytes=90-500' }, 206, { start: 90, end: 100 }],
  [{ range: 'bytes=-5' }, 206, { start: 95, end: 100 }],
  [{ range: 'bytes=-500' }, 206, { start: 0, end: 100 }],
  [{ range: 'bytes=100-' }, 416, undefined],
  [{ range: 'bytes=0-1,5-6' }, 200, { start: 0, end: 100 }],
  [{ range: 'bytes=5-6', 'if-range': '"old"' }, 200, { start: 0, end: 100 }],
  [{ 'if-none-match': 'W/"x", "abc"' }, 304, undefined],
])('%j gives %i', (headers, status, body) => {
  const response = plan(headers);
  expect([response.status, response.body]).toEqual([status, body]);
});

test('HEAD gives the length and no body', () => {
  const response = plan({}, 'HEAD');
  expect([response.headers['content-length'], response.body]).toEqual(['100', undefined]);
});
