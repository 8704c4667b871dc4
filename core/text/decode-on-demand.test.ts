import { expect, test } from 'vitest';
import { decodeOnDemand } from './decode-on-demand.ts';

test('text is read alike whether or not it needs the detector', async () => {
  const text = '@article{k1,\n  author = {Müller, Zoë},\n  title = {Tides}\n}\n';
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(`\uFEFF${text}`),
    Buffer.from(text, 'latin1'),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ]) {
    expect(await decodeOnDemand(bytes)).toBe(text);
  }
  expect(await decodeOnDemand(Buffer.from('TY  - JOUR\n'.repeat(9), 'utf16le'))).toMatch(
    /^TY {2}-/,
  );
});

test('a declared charset holds even for bytes that would pass for UTF-8', async () => {
  expect(await decodeOnDemand(Buffer.from('é'), 'windows-1252')).toBe('Ã©');
});
