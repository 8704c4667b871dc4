import { formatDay, type Seconds } from '../time.ts';

/** docs/usage.md gives COUNTER's name for each. */
export const FIGURES = ['views', 'downloads', 'visits', 'reads', 'unfiltered'] as const;
export type Figure = (typeof FIGURES)[number];

/**
 * `visits` are the sessions with a view or a download of a record, and `reads` those with a
 * download. `unfiltered` are the reads that release 0.1.0 counted, with robots among them.
 */
export type Figures = Record<Figure, number>;

export function noFigures(): Figures {
  return { views: 0, downloads: 0, visits: 0, reads: 0, unfiltered: 0 };
}

function addTo(sum: Figures, more: Figures): Figures {
  for (const figure of FIGURES) sum[figure] += more[figure];
  return sum;
}

export function addUnder<Key>(sums: Map<Key, Figures>, key: Key, more: Figures): void {
  sums.set(key, addTo(sums.get(key) ?? noFigures(), more));
}

export function sumOf(all: Iterable<Figures>): Figures {
  return [...all].reduce(addTo, noFigures());
}

/** The most downloaded first. */
export function byUse(a: Figures, b: Figures): number {
  return b.downloads + b.unfiltered - a.downloads - a.unfiltered || b.views - a.views;
}

/** `YYYY-MM`, in UTC. */
export function monthOf(time: Seconds): string {
  return formatDay(time).slice(0, 7);
}

export function monthsLater(month: string, count: number): string {
  const date = new Date(month);
  return monthOf(date.setUTCMonth(date.getUTCMonth() + count) / 1000);
}

/** With both ends. */
export function monthsBetween(from: string, until: string): string[] {
  const months = [from];
  for (let last = from; last < until;) months.push((last = monthsLater(last, 1)));
  return months;
}
