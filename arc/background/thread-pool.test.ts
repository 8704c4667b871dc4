import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { ThreadPool } from './thread-pool.ts';

function poolOf(minThreads: number) {
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  const [filename, loaded] = [join(folder, 'worker.mjs'), join(folder, 'loaded')];
  writeFileSync(
    filename,
    `import { writeFileSync } from 'node:fs';
    writeFileSync(${JSON.stringify(loaded)}, '');
    export const double = (number) => number * 2;`,
  );
  return { loaded, pool: new ThreadPool({ filename, minThreads, maxThreads: 1 }) };
}

test('a stop right after the start lets a thread finish loading, which would abort Node.js', async () => {
  const { pool, loaded } = poolOf(1);
  await pool.close();
  expect(existsSync(loaded)).toBe(true);
});

test('a task that is under way is finished, and a later one refused', async () => {
  const { pool } = poolOf(0);
  const [result, closed] = [pool.run('double', 21), pool.close()];
  await expect(pool.run('double', 1)).rejects.toThrow('shutting down');
  expect(await result).toBe(42);
  await closed;
});
