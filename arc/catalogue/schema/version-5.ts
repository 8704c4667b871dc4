// An index of names or hashes takes each new entry on another page, and a commit writes each such page
// twice. So these begin with the part of the catalogue that a record is in: new records all go to the last
// part, which is small, and a search looks into each part in turn.

/** A part is 131,072 records by id. Queries must write it just so, or SQLite will not use the indexes. */
export function partOf(id: string): string {
  return `${id} >> 17`;
}

/** A table of all parts, with the column `part`. */
export const PARTS = `(WITH RECURSIVE parts (part) AS (
  SELECT ${partOf('max(id)')} FROM records UNION ALL SELECT part - 1 FROM parts WHERE part > 0
) SELECT part FROM parts)`;

export const VERSION_5 = `
  DROP INDEX IF EXISTS records_by_work;
  CREATE INDEX records_by_work ON records (${partOf('id')}, work) WHERE NOT hidden;
  DROP INDEX IF EXISTS authorships_by_name;
  CREATE INDEX authorships_by_name ON authorships (${partOf('record')}, stem, initials, orcid);
  -- Joining keys are sought for each new record, so they stay in one piece.
  DROP INDEX IF EXISTS work_keys_by_key;
  CREATE INDEX work_keys_by_key ON work_keys (key) WHERE joins;
  CREATE INDEX work_keys_by_origin ON work_keys (${partOf('record')}, key) WHERE NOT joins;
`;
