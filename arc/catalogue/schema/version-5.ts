/** Indexes by the partitions of `partitions.ts`. */
export const VERSION_5 = `
  DROP INDEX IF EXISTS records_by_work;
  CREATE INDEX records_by_work ON records (id >> 17, work) WHERE NOT hidden;
  DROP INDEX IF EXISTS authorships_by_name;
  CREATE INDEX authorships_by_name ON authorships (record >> 17, stem, initials, orcid);
  -- Joining keys are sought for each new record, so they stay in one piece.
  DROP INDEX IF EXISTS work_keys_by_key;
  CREATE INDEX work_keys_by_key ON work_keys (key) WHERE joins;
  CREATE INDEX work_keys_by_origin ON work_keys (record >> 17, key) WHERE NOT joins;
  -- An origin's key is of its identifier alone.
  REPLACE INTO facts SELECT 'rewrite-search', '1' WHERE EXISTS (SELECT 1 FROM records);
`;
