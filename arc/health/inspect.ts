import type Sqlite from '../../core/sqlite.ts';
import { messageOf } from '../../core/user-error.ts';
import { PENDING } from './catalogue-layout.ts';
import { type Layout, readModel, SCHEMA_ENTRIES, type SchemaEntry } from './layout.ts';
import { suggestsDamage } from './signs.ts';

export interface Damage {
  /** `file` where it lies in no one table. */
  type: SchemaEntry['type'] | 'file';
  name: string;
  /** What SQLite said, or which check of the rows failed. It never quotes a row. */
  reason: string;
  /** Whether it can be made again from the rest. */
  derived: boolean;
  /** Whether pages may be garbled, so that their pointers cannot be followed. */
  pages: boolean;
}

const MAX_ROWS = 1000;
const UNUSED = /^Page \d+: never used/;

export function describe({ title }: Layout, { type, name }: Damage): string {
  return type === 'file' ? `The ${title} is damaged` : `The ${title}'s ${type} ${name} is damaged`;
}

/** What SQLite's own check says of one table and its indexes, or of the whole file. */
function complaints(database: Sqlite.Database, table?: string): string[] {
  const said: string[] = [];
  try {
    // By default it gives up after 100, and each unused page counts as one.
    const check = database.prepare<[], string>(`PRAGMA integrity_check(${table ?? 2 ** 30})`);
    for (const text of check.pluck().iterate()) if (said.push(text) === MAX_ROWS) break;
  } catch (error) {
    if (!suggestsDamage(error)) throw error;
    said.push(messageOf(error));
  }
  return said.flatMap((text) => text.split('\n')).filter((line) => !/^(ok$|\*\*\*)/.test(line));
}

/**
 * The indexes to blame, each with its reason, or none if the table itself may be at fault. An
 * index with more than its table, or with other values, may be the only witness of a loss.
 */
function indexesToBlame(lines: string[], indexes: SchemaEntry[]): [SchemaEntry, string][] {
  const trees = lines.filter((line) => line.startsWith('Tree '));
  const isIn = (line: string, { rootpage }: SchemaEntry): boolean =>
    line.startsWith(`Tree ${rootpage} `);
  if (trees.some((line) => !indexes.some((index) => isIn(line, index)))) return [];
  return indexes.flatMap((index): [SchemaEntry, string][] => {
    const lacking =
      lines.includes(`wrong # of entries in index ${index.name}`) &&
      lines.find((line) => line.endsWith(` missing from index ${index.name}`));
    const reason = trees.length > 0 ? trees.find((line) => isIn(line, index)) : lacking;
    return reason ? [[index, reason]] : [];
  });
}

function findDamage(database: Sqlite.Database, layout: Layout, skipped: string[]): Damage[] {
  const found: Damage[] = [];
  const note = (
    { type, name, owner }: Pick<Damage, 'type' | 'name'> & { owner: string },
    reason: string,
    pages: boolean,
  ): void => {
    const whole = type === 'table' || layout.derived?.includes(owner);
    const [kind, named] = whole ? (['table', owner] as const) : [type, name];
    const derived = layout.derived?.includes(owner) || (!!layout.derived && !whole);
    const known = found.find((each) => each.name === named);
    if (known) known.pages ||= pages;
    else found.push({ type: kind, name: named, reason, derived, pages });
  };
  const version = Number(database.pragma('user_version', { simple: true }));
  const entries = database.prepare<[], SchemaEntry>(SCHEMA_ENTRIES).all();
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  for (const entry of readModel<SchemaEntry>(layout, version, SCHEMA_ENTRIES)) {
    const { type, name, owner } = entry;
    const excused =
      layout.obsolete.includes(owner) || (type !== 'table' && !has(owner) && owner !== name);
    if (!has(name) && !excused) note(entry, `no such ${type}: ${name}`, false);
  }

  const allTables = entries.filter(
    ({ type, owner }) => type === 'table' && !skipped.includes(owner),
  );
  const overall =
    skipped.length > 0
      ? allTables.flatMap(({ name }) => complaints(database, name))
      : complaints(database);
  const firstOfFile = overall.find((line) => !UNUSED.test(line));
  // The check of the whole file ends at the first table that it cannot read, and names none.
  const tables = firstOfFile ? allTables : [];
  // FTS5's own tables come first, since a garbled page says more than "malformed index" does.
  for (const table of tables.toSorted((a, b) => b.rootpage - a.rootpage)) {
    const lines = complaints(database, table.name);
    const indexes = entries.filter(({ type, owner }) => type === 'index' && owner === table.name);
    const blamed = indexesToBlame(lines, indexes);
    for (const [index, reason] of blamed) note(index, reason, true);
    if (lines[0] && blamed.length === 0) note(table, lines[0], table.rootpage > 0);
  }

  const upToDate = version === layout.steps.length && !layout.obsolete.some(has);
  for (const { table, reason, sql } of upToDate ? layout.rowChecks : []) {
    // A check that reads a damaged table would blame the wrong one.
    if (found.some(({ pages, derived }) => pages || !derived)) break;
    if (skipped.includes(table) || found.some(({ name }) => name === table)) continue;
    if (database.prepare(sql).get())
      note({ type: 'table', name: table, owner: table }, reason, false);
  }
  if (found.length > 0) return found;

  const abandoned = 'SELECT 1 FROM facts WHERE name = ?';
  const expected =
    overall[0] && has('facts') && database.prepare(abandoned).get(PENDING.compaction);
  const reason = expected ? firstOfFile : overall[0];
  return reason ? [fileDamage(layout, reason)] : [];
}

function fileDamage({ file }: Layout, reason: string): Damage {
  return { type: 'file', name: file, reason, derived: false, pages: true };
}

/**
 * Reads the whole of a database but the `skipped` tables, and changes nothing. Some damage shows only
 * once other is mended.
 */
export function inspect(
  database: Sqlite.Database,
  layout: Layout,
  skipped: string[] = [],
): Damage[] {
  try {
    return findDamage(database, layout, skipped);
  } catch (error) {
    if (!suggestsDamage(error)) throw error;
    return [fileDamage(layout, messageOf(error))];
  }
}
