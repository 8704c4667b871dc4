const UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

/** Counts in steps of 1,024, as the flags and the profile's limits do, so 2GB reads as 2 GB. */
export function formatSize(bytes: number): string {
  const amountIn = (power: number): number => Number((bytes / 1024 ** power).toFixed(1));
  let power = 0;
  while (power < UNITS.length - 1 && amountIn(power) >= 1024) power++;
  return `${amountIn(power)} ${UNITS[power]}`;
}
