// The layout of the column `packed` of the table `facets`.

/** Where each number lies. All are little-endian, and the hashes of the facet values follow. */
export const AT = {
  work: 0,
  title: 8,
  date: 16,
  titleLength: 20,
  abstractLength: 22,
  values: 24,
  flags: 26,
  hashes: 27,
} as const;
export const [LISTED, LOCAL] = [1, 2];
