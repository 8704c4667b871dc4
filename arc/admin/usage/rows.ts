import { byUse, type Figures } from '../../../core/usage/figures.ts';
import { usageByAuthor } from '../../usage/authors.ts';
import { type Report, reportOn, sumsBy } from '../../usage/report.ts';
import { dateInWords } from '../../messages/formats.ts';
import type { AdminContext } from '../page/context.ts';
import { type Grouping, isSelected, type Selection, titleOf } from './selection.ts';

export interface Row {
  figures: Figures;
  /** Its id and its name, which are looked up only for the rows that are shown. */
  label: () => [id: string, name: string];
}

function named<Key>(sums: Map<Key, Figures>, label: (key: Key) => [string, string]): Row[] {
  return Array.from(sums, ([key, figures]) => ({ figures, label: () => label(key) }));
}

async function grouped(context: AdminContext, report: Report, by: Grouping): Promise<Row[]> {
  const { t, records, sources, authorships } = context;
  switch (by) {
    case 'month':
      return named(report.months, (month) => [month, dateInWords(t, month)]);
    case 'record':
      return named(new Map(report.records.map((used) => [used.id, used])), (id) => {
        const record = records.byId(id);
        return [record?.key ?? '', titleOf(t, record)];
      });
    case 'author':
      return (await usageByAuthor(authorships, report.records)).map(({ figures, author }) => ({
        figures,
        label() {
          const { id = '', name = '' } = author() ?? {};
          return [id, name];
        },
      }));
    case 'archivelet': {
      const sums = sumsBy(report.records, ({ source }) => source);
      return named(sums, (id) => [id, sources.find(id)?.name ?? id]);
    }
    case 'type': {
      const sums = sumsBy(report.records, ({ type }) => type);
      return named(sums, (type) => [type, t.type(type)]);
    }
  }
}

export type Table = Report & { rows: Row[] };

/** Months come in their order, and all else by use. */
export async function tableOf(context: AdminContext, selection: Selection): Promise<Table> {
  const { from, until, by } = selection;
  context.counter.flush();
  const report = await reportOn(context.usage, { from, until }, (record) =>
    isSelected(selection, record),
  );
  const rows = await grouped(context, report, by);
  if (by !== 'month') rows.sort((a, b) => byUse(a.figures, b.figures));
  return { ...report, rows };
}
