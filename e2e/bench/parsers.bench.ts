import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test } from '@playwright/test';
import { PARSERS } from '../support/fuzzing.ts';
import { figure } from './figure.ts';
import type { Fuzzed } from './parsers-process.ts';

const SEED = process.env.KEPLER_SEED ?? '1';
const COUNT = 1000;
const MOST_MS = 2000;
const MOST_MB = 700;
/** For a parser that hangs. */
const PATIENCE_MS = 15 * 60_000;

for (const name of Object.keys(PARSERS)) {
  test(`${name}, cut, spliced and with a piece repeated 10,000 times`, async () => {
    const script = join(import.meta.dirname, 'parsers-process.ts');
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--import', 'tsx', `--max-old-space-size=${MOST_MB}`, script, name, SEED, String(COUNT)],
      { timeout: PATIENCE_MS },
    );
    const { read, slowest, peakMemory }: Fuzzed = JSON.parse(stdout);
    figure(`${name}: read, of 1,000`, read, 'texts', { atLeast: COUNT / 20 });
    figure(`${name}: the slowest`, slowest.time, 'ms of processor time', { atMost: MOST_MS });
    figure(`${name}: peak memory`, peakMemory, 'MB', { atMost: MOST_MB });
    if (slowest.time > MOST_MS) console.log(`  It was ${JSON.stringify(slowest.text)}`);
  });
}
