/** One side's parts, as they compare with the other side's. */
export interface Difference {
  before: string[];
  changed: string[];
  after: string[];
  /** Whether parts that both sides share are left out at the start, and at the end. */
  cut: [start: boolean, end: boolean];
}

/** The stretch in which `own` differs from `other`, with at most `context` shared parts either side. */
export function differenceOf(own: string[], other: string[], context: number): Difference {
  const shortest = Math.min(own.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && own[head] === other[head]) head++;
  while (head + tail < shortest && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const end = own.length - tail;
  return {
    before: own.slice(Math.max(0, head - context), head),
    changed: own.slice(head, end),
    after: own.slice(end, end + context),
    cut: [head > context, tail > context],
  };
}
