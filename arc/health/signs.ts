/** Errors are matched by message: their code is lost on the way out of a thread or into a report. */
const SIGNS = [
  /database disk image is malformed|file is not a database|malformed (JSON|database schema)/,
  /no such (table|index|fts5 table)|vtable constructor failed/,
  /fts5: (corrupt|missing row)|invalid fts5 file format/,
  // What JSON.parse says of a garbled row.
  /is not valid JSON|(in|after) JSON at position|end of JSON input/,
  /The catalogue lacks revision|of the table facets is garbled/,
];

/** Whether a damaged database could be behind an error. Only `inspect` can tell if one is. */
export function suggestsDamage(error: unknown): boolean {
  if (typeof error === 'string') return SIGNS.some((sign) => sign.test(error));
  return error instanceof Error && (suggestsDamage(error.message) || suggestsDamage(error.cause));
}
