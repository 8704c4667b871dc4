import Sqlite from '../../core/sqlite.ts';

/** A query that gives a row if a table's rows are wrong, though SQLite finds its pages sound. */
export interface RowCheck {
  table: string;
  reason: string;
  sql: string;
}

/** What a sound database looks like. It is plain data, so that another process can be given it. */
export interface Layout {
  /** What people call the database. */
  title: string;
  file: string;
  steps: readonly string[];
  /** Tables that the steps leave, and that the program drops afterwards. */
  obsolete: string[];
  /** Tables that follow from the others. Without the list, not even an index is rebuilt. */
  derived?: string[];
  /** For the latest schema. */
  rowChecks: RowCheck[];
}

export interface SchemaEntry {
  type: 'table' | 'index' | 'view' | 'trigger';
  name: string;
  /** The table that it is, or is a part of. FTS5 keeps one table in several. */
  owner: string;
  rootpage: number;
  /** Null for the index that SQLite makes for a constraint. */
  sql: string | null;
}

/** In the order in which they can be created. */
export const SCHEMA_ENTRIES = `
  SELECT type, name, rootpage, sql, coalesce(
    (SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL%' AND entry.tbl_name GLOB name || '_*'),
    tbl_name) AS owner
  FROM sqlite_schema AS entry ORDER BY type != 'table', rowid`;

/** Reads from an empty database, as this many of the steps make it. */
export function readModel<Row>({ steps }: Layout, version: number, sql: string): Row[] {
  const model = new Sqlite(':memory:');
  try {
    model.exec(steps.slice(0, version).join('\n'));
    return model.prepare<[], Row>(sql).all();
  } finally {
    model.close();
  }
}

export function jsonCheck(table: string, column: string, among = 'TRUE'): RowCheck {
  return {
    table,
    reason: `malformed JSON in the column ${column}`,
    sql: `SELECT 1 FROM ${table} WHERE ${among} AND ${column} IS NOT NULL
      AND NOT (json_valid(${column}) AND ${column} GLOB '[[{]*')`,
  };
}
