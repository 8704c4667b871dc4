// An index of names or hashes takes each new entry on another page, and a commit writes each such page
// twice. So these indexes begin with the record's partition: new records all go to the last one, which is
// small, and a query looks into each in turn.

/** A partition is 131,072 records by id. Queries must write it just so, or SQLite will not use the indexes. */
export function partitionOf(id: string): string {
  return `${id} >> 17`;
}

/** A table with the `number` of each partition. */
export const PARTITIONS = `(WITH RECURSIVE partitions (number) AS (
  SELECT ${partitionOf('max(id)')} FROM records UNION ALL SELECT number - 1 FROM partitions WHERE number > 0
) SELECT number FROM partitions)`;

export const VERSION_5 = `
  DROP INDEX IF EXISTS records_by_work;
  CREATE INDEX records_by_work ON records (${partitionOf('id')}, work) WHERE NOT hidden;
  DROP INDEX IF EXISTS authorships_by_name;
  CREATE INDEX authorships_by_name ON authorships (${partitionOf('record')}, stem, initials, orcid);
  -- Joining keys are sought for each new record, so they stay in one piece.
  DROP INDEX IF EXISTS work_keys_by_key;
  CREATE INDEX work_keys_by_key ON work_keys (key) WHERE joins;
  CREATE INDEX work_keys_by_origin ON work_keys (${partitionOf('record')}, key) WHERE NOT joins;
`;
