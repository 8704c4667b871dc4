import { isPartialDate } from '../../../core/time.ts';
import { monthOf, monthsLater } from '../../../core/usage/figures.ts';
import { DOCUMENT_TYPES, type DocumentType } from '../../../core/vocabulary.ts';
import { isListed, type PublicRecord } from '../../catalogue/record.ts';
import { People } from '../../people/people.ts';
import type { Period, UsedRecord } from '../../usage/tables.ts';
import type { Messages } from '../../messages/en.ts';
import { Absent, type AdminContext } from '../page/context.ts';

export const GROUPINGS = ['month', 'record', 'author', 'archivelet', 'type'] as const;
export type Grouping = (typeof GROUPINGS)[number];

const FILTERS = ['record', 'author', 'archivelet', 'type'] as const;
export type Filter = (typeof FILTERS)[number];

const YEARS = { first: 1970, last: 2199 };

interface Narrowing {
  filter: Filter;
  id: string;
  name: string;
  has: (record: UsedRecord) => boolean;
}

/** What a report is about, as its address says. */
export interface Selection extends Period {
  by: Grouping;
  /** With `all`, harvested records count too. */
  scope: 'own' | 'all';
  narrowings: Narrowing[];
  /** What is wrong with `from` or `until`. There is no report while it has any. */
  mistakes: Record<string, string>;
}

export function titleOf(t: Messages, record: PublicRecord | undefined): string {
  return isListed(record) ? record.content.metadata.title || t.untitled : t.usage.unlisted;
}

/** Not every browser has a month picker, so it also reads 2026/3, 2026年3月 and a year alone. */
function monthIn(text: string, ofYear: string): string | undefined {
  const [, year = '', month = ofYear] =
    /^(\d{4})(?:[-/.年] ?(\d\d?)月?|年)?$/.exec(text.normalize('NFKC').trim()) ?? [];
  const found = `${year}-${month.padStart(2, '0')}`;
  const isNear = Number(year) >= YEARS.first && Number(year) <= YEARS.last;
  return isNear && isPartialDate(found) ? found : undefined;
}

function narrowingTo(
  { t, records, sources, authorships }: AdminContext,
  filter: Filter,
  id: string,
): Pick<Narrowing, 'name' | 'has'> | undefined {
  switch (filter) {
    case 'record': {
      const record = records.byKey(id);
      return record && { name: titleOf(t, record), has: (used) => used.id === record.id };
    }
    case 'author': {
      const people = new People(authorships).find(id);
      const works = new Set(people.flatMap((person) => person.works));
      return people[0] && { name: people[0].name, has: ({ work }) => works.has(work) };
    }
    case 'archivelet': {
      const source = sources.find(id);
      return source && { name: source.name, has: (used) => used.source === id };
    }
    case 'type':
      if (!Object.hasOwn(DOCUMENT_TYPES, id)) return undefined;
      return { name: t.type(id as DocumentType), has: ({ type }) => type === id };
  }
}

/** The last twelve months unless others are given. */
export function selectionOf(context: AdminContext): Selection {
  const { t, query, clock } = context;
  const mistakes: Selection['mistakes'] = {};
  const month = (name: keyof Period, ofYear: string, usual: string): string => {
    const given = query.line(name);
    const found = given ? monthIn(given, ofYear) : usual;
    if (!found) mistakes[name] = t.usage.noMonth;
    return found ?? usual;
  };
  const until = month('until', '12', monthOf(clock()));
  const from = month('from', '01', monthsLater(until, -11));
  if (from > until && !mistakes.until) mistakes.until = t.usage.backwards;
  const narrowings = FILTERS.filter((filter) => query.text(filter)).map((filter) => {
    const id = query.text(filter);
    const narrowing = narrowingTo(context, filter, id);
    if (!narrowing) throw new Absent(t.admin.nothingHere);
    return { filter, id, ...narrowing };
  });
  const by = GROUPINGS.find((each) => each === query.text('by')) ?? 'month';
  const scope = query.text('scope') === 'all' ? 'all' : 'own';
  return { from, until, by, scope, narrowings, mistakes };
}

export function isSelected({ scope, narrowings }: Selection, record: UsedRecord): boolean {
  return (scope === 'all' || record.local === 1) && narrowings.every(({ has }) => has(record));
}

/** The address of the same report with some parameters changed. An empty one is left out. */
export function pathOf(
  { from, until, by, scope, narrowings }: Selection,
  changes: Record<string, string> = {},
  path = '/admin/usage',
): string {
  const filters = Object.fromEntries(narrowings.map(({ filter, id }) => [filter, id]));
  const all = { from, until, by, scope: scope === 'all' ? scope : '', ...filters, ...changes };
  return `${path}?${new URLSearchParams(Object.entries(all).filter(([, value]) => value))}`;
}
