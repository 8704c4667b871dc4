/** Counts that would otherwise take a scan of every record. */
export const VERSION_4 = `
  -- How many records there are of each sort, up to the id in the fact 'counted-records'.
  CREATE TABLE record_counts (
    source TEXT NOT NULL,
    type TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    local INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source, type, hidden, local)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO record_counts SELECT source, type, hidden, local, count(*) FROM records NOT INDEXED GROUP BY 1, 2, 3, 4;
  INSERT INTO facts SELECT 'counted-records', coalesce(max(id), 0) FROM records;
  -- New records are counted once for each transaction, since a trigger on them would slow a harvest.
  CREATE TRIGGER record_recounted AFTER UPDATE OF source, type, hidden ON records
    WHEN (old.source, old.type, old.hidden) != (new.source, new.type, new.hidden)
      AND old.id <= (SELECT CAST(value AS INTEGER) FROM facts WHERE name = 'counted-records')
  BEGIN
    UPDATE record_counts SET count = count - 1
      WHERE source = old.source AND type = old.type AND hidden = old.hidden AND local = old.local;
    DELETE FROM record_counts WHERE source = old.source AND count = 0;
    INSERT INTO record_counts VALUES (new.source, new.type, new.hidden, new.local, 1)
      ON CONFLICT DO UPDATE SET count = count + 1;
  END;
`;
