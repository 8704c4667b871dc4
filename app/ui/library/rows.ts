import { isUntouched } from '../../../core/archivelet/drafts.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { Memo } from '../../../core/archivelet/memo.ts';
import { moderationStatusOf } from '../../../core/archivelet/moderation.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { Draft, StoredRecord } from '../../../core/archivelet/tables.ts';
import { FIELD_SPECS } from '../../../core/metadata/metadata.ts';
import type { Spec } from '../../../core/metadata/spec.ts';
import { LANGUAGE } from '../../../core/metadata/syntax.ts';
import type { Version } from '../../../core/record.ts';
import { fold, surnameOf } from '../../../core/intake/likeness.ts';
import { locale } from '../wording/formats.ts';

export const GROUPS = ['drafts', 'published', 'withdrawn'] as const;
export const ORDERS = ['changed', 'newest', 'oldest', 'alphabet', 'author', 'reads'] as const;

export type Group = (typeof GROUPS)[number];
export type Order = (typeof ORDERS)[number];

export type Row = { id: string; version: Version; updated: number } & (
  { group: 'drafts'; draft: Draft } | { group: 'published' | 'withdrawn'; record: StoredRecord }
);

/** Every draft and record. A bare tombstone has nothing to list. */
export function rowsOf({ drafts, records }: Store): Row[] {
  const rows = [...drafts.values()]
    .filter((draft) => !isUntouched(draft))
    .map((draft): Row => {
      const { id, version, updated } = draft;
      return { id, version, updated, group: 'drafts', draft };
    });
  for (const record of records.values()) {
    const version = contentOf(record);
    const group = record.item.withdrawn ? 'withdrawn' : 'published';
    if (version) rows.push({ id: record.id, version, updated: record.updated, group, record });
  }
  return rows;
}

function sorted(rows: Row[], order: Order, { receipts }: Store): Row[] {
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  const keyed = rows.map((row) => {
    const { title, date, creators } = row.version.metadata;
    const author = order === 'author' ? surnameOf(creators[0]?.name ?? '') : '';
    return { row, title, date, author, reads: receipts.get(row.id)?.reads ?? 0 };
  });
  type Comparison = (a: (typeof keyed)[number], b: (typeof keyed)[number]) => number;
  const newest: Comparison = (a, b) => Number(a.date < b.date) - Number(a.date > b.date);
  const alphabet: Comparison = (a, b) => compare(a.title, b.title);
  // Whatever lacks the value comes last.
  const comparisons: Record<Order, Comparison> = {
    changed: (a, b) => b.row.updated - a.row.updated,
    newest,
    oldest: (a, b) => Number(!a.date) - Number(!b.date) || newest(b, a),
    alphabet,
    author: (a, b) => Number(!a.author) - Number(!b.author) || compare(a.author, b.author),
    reads: (a, b) => b.reads - a.reads,
  };
  const first = comparisons[order];
  return keyed.sort((a, b) => first(a, b) || newest(a, b) || alphabet(a, b)).map(({ row }) => row);
}

/** Choices and language tags are left out: they are ids, which the author never sees. */
function freeTexts(value: unknown, spec: Spec): string[] {
  if (!value || spec.kind === 'choice') return [];
  if (spec.kind === 'words') return value as string[];
  if (spec.kind !== 'entries') return spec.syntax === LANGUAGE ? [] : [value as string];
  const parts = Object.entries(spec.parts);
  return (value as Record<string, unknown>[]).flatMap((entry) =>
    parts.flatMap(([name, part]) => freeTexts(entry[name], part)),
  );
}

/** Sorts and searches the library, and repeats only the steps whose inputs have changed. */
export class LibraryRows {
  readonly #sorted = new Memo<Row[]>();
  readonly #held = new Memo<Row[]>();
  readonly #found = new Memo<Record<Group, Row[]>>();
  readonly #texts = new WeakMap<Version, string>();

  all(store: Store, order: Order): Row[] {
    const { records, drafts, receipts } = store.editions;
    const inputs = [records, drafts, order, locale(), order === 'reads' && receipts];
    return this.#sorted.of(inputs, () => sorted(rowsOf(store), order, store));
  }

  /** The rows that readers do not see as they are here. */
  held(store: Store, rows: Row[]): Row[] {
    return this.#held.of([rows, store.editions.receipts, store.profile], () =>
      rows.filter((row) => row.group === 'published' && moderationStatusOf(store, row.record)),
    );
  }

  /** The rows that contain every word of the query, whatever its case and accents. */
  find(rows: Row[], query: string): Record<Group, Row[]> {
    return this.#found.of([rows, query], () => {
      const words = fold(query)
        .split(/[\s,;"“”]+/)
        .filter(Boolean);
      const groups: Record<Group, Row[]> = { drafts: [], published: [], withdrawn: [] };
      for (const row of rows) {
        if (words.every((word) => this.#textOf(row.version).includes(word))) {
          groups[row.group].push(row);
        }
      }
      return groups;
    });
  }

  #textOf(version: Version): string {
    let text = this.#texts.get(version);
    if (text === undefined) {
      const { metadata, files } = version;
      const fields = FIELD_SPECS.flatMap(([field, spec]) => freeTexts(metadata[field], spec));
      const extra = Object.values(metadata.extra ?? {});
      text = fold([...fields, ...extra, ...files.map(({ name }) => name)].join(' '));
      this.#texts.set(version, text);
    }
    return text;
  }
}
