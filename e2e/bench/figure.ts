import { expect } from '@playwright/test';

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
