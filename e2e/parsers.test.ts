import { expect, test } from 'vitest';
import { damaged, PARSERS, readOrRefuse } from './support/fuzzing.ts';

test.for(Object.entries(PARSERS))(
  'damaged %s are read, or refused with a reason',
  async ([, parser]) => {
    for (const sample of parser.samples)
      expect(await readOrRefuse(parser, sample), sample).toBe('read');
    const outcomes: string[] = [];
    for (const text of damaged(parser, 300, 1, 200))
      outcomes.push(await readOrRefuse(parser, text));
    expect(outcomes).toContain('read');
  },
);
