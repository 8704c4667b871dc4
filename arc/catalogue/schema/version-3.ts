/** It rewrites no row, so a large catalogue opens at once. */
export const VERSION_3 = `
  -- The rest of its row as numbers. Null until the record has been indexed anew, which begins now.
  ALTER TABLE facets ADD COLUMN packed BLOB;
  -- All that a start has to load, in a third of the table's pages.
  CREATE INDEX facets_packed ON facets (serial, record, uncached, packed);
  REPLACE INTO facts SELECT 'rewrite-search', '1' WHERE EXISTS (SELECT 1 FROM records);
`;
