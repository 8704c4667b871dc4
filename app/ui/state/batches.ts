/** Records in one transaction. Between two of them, readers are served and progress is drawn. */
export const BATCH_SIZE = 500;

export function inBatches<T>(items: T[]): T[][] {
  const count = Math.ceil(items.length / BATCH_SIZE);
  return Array.from({ length: count }, (_, index) =>
    items.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
}

export interface Progress {
  done: number;
  total: number;
}
