import { expect, test } from 'vitest';
import { damaged, PARSERS, readOrRefuse } from './support/fuzzing.ts';

test.for(Object.entries(PARSERS))(
  'damaged %s are read, or refused with a reason',
  async ([, parser]) => {
    for (const sample of parser.samples)
      expect(await parser.read(sample), sample).toBeGreaterThan(0);
    let read = 0;
    for (const text of damaged(parser, 300, 1, 200)) read += await readOrRefuse(parser, text);
    expect(read).toBeGreaterThan(0);
  },
);
