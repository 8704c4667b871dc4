import { type Item, typeOf } from '../../core/record.ts';
import type { Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import { workNumber } from './works.ts';

export const NEXT_CHANGE = '(SELECT coalesce(max(change), 0) + 1 FROM records)';

export interface Row {
  key: string;
  source: string;
  /** 1 if the source is an archivelet of this community. */
  local: 0 | 1;
  work: number;
  item: Item;
}

/** Writes a record's row under a new change number. Without an id, it adds one. */
export function writeRow(
  database: Database,
  id: number | undefined,
  row: Row,
  now: Seconds,
): Row & { id: number } {
  const { key, source, local, item } = row;
  // Two records that one source keeps apart stay apart, even with one DOI.
  const twin =
    'SELECT 1 FROM records WHERE work = ? AND NOT withdrawn AND +source = ? AND key != ?';
  const work = database.get(twin, row.work, source, key) ? workNumber(key) : row.work;
  const columns = 'change, withdrawn, type, work, revision, datestamp, item';
  const values = [
    Number(item.withdrawn),
    typeOf(item),
    work,
    item.lineage.revision,
    now,
    JSON.stringify(item),
  ];
  if (id !== undefined) {
    database.run(
      `UPDATE records SET (${columns}) = (${NEXT_CHANGE}, ?, ?, ?, ?, ?, ?) WHERE id = ?`,
      ...values,
      id,
    );
    return { ...row, id, work };
  }
  const added = database.insert(
    `INSERT INTO records (${columns}, added, key, source, identifier, local)
     VALUES (${NEXT_CHANGE}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...values,
    now,
    key,
    source,
    item.id,
    local,
  );
  return { ...row, id: added, work };
}
