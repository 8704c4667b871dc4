import { randomInt } from 'node:crypto';
import getPort from 'get-port';

/** Linux and macOS hand out ports only from 32768 on. */
const FIRST = 12_000;
const PER_WORKER = 2000;
const WORKERS = 10;

/** A port from this worker's own range, so that nobody takes it while its server starts or is stopped. */
export function freePort() {
  const worker = Number(process.env['TEST_PARALLEL_INDEX'] ?? process.env['VITEST_POOL_ID'] ?? 0);
  const first = FIRST + (worker % WORKERS) * PER_WORKER;
  return getPort({ port: Array.from({ length: 20 }, () => first + randomInt(PER_WORKER)) });
}
