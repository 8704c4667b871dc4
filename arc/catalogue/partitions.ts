// An index of names or hashes takes each new entry on another page, and a commit writes each such page
// twice. So three such indexes begin with the record's partition: new records all go to the last one, which is
// small, and a query looks into each in turn.

/** A partition is 131,072 records by id. Queries must write it just so, or SQLite will not use the indexes. */
export function partitionOf(id: string): string {
  return `${id} >> 17`;
}

/** A table with the `number` of each partition. */
export const PARTITIONS = `(WITH RECURSIVE partitions (number) AS (
  SELECT ${partitionOf('max(id)')} FROM records UNION ALL SELECT number - 1 FROM partitions WHERE number > 0
) SELECT number FROM partitions)`;
