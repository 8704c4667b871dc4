import { expect } from '@playwright/test';
import fc from 'fast-check';

type Target = { atLeast: number } | { atMost: number };

/** Prints a figure. A missed target fails the benchmark, and the other figures are still taken. */
export function figure(name: string, value: number, unit: string, target?: Target) {
  const goal = target && ('atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`);
  const shown = Number(value.toPrecision(3)).toLocaleString('en');
  console.log(`  ${name}: ${shown} ${unit}${goal ? ` (target ${goal})` : ''}`);
  if (target && 'atLeast' in target)
    expect.soft(value, name).toBeGreaterThanOrEqual(target.atLeast);
  if (target && 'atMost' in target) expect.soft(value, name).toBeLessThanOrEqual(target.atMost);
}

/** How long `work` takes, in seconds. */
export async function seconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function percentile(values: number[], rank: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
}

/** The milliseconds that each piece of work takes, one after another. */
export async function latencies<T>(inputs: T[], work: (input: T) => unknown) {
  const times: number[] = [];
  for (const input of inputs) times.push(1000 * (await seconds(() => work(input))));
  return times;
}

/** The same picks in every run. */
export function pick<T>(items: T[], count: number, seed = 1): T[] {
  return fc
    .sample(fc.noBias(fc.nat(items.length - 1)), { seed, numRuns: count })
    .map((at) => items[at]);
}
