import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { guarded } from '../../../core/bibliography/table/text-cells.ts';
import { BYTE_ORDER_MARK, csvLine } from '../../../core/bibliography/table/writer.ts';
import { FIGURES } from '../../../core/usage/figures.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';
import { type Row, tableOf } from './rows.ts';
import type { Grouping, Selection } from './selection.ts';

/** Readers are served between two slices of this many rows. */
const SLICE = 200;

function lineOf({ figures, label }: Row): string {
  const [id, name] = label();
  return csvLine([guarded(name), guarded(id), ...FIGURES.map((each) => String(figures[each]))]);
}

async function* lines({ usage }: Messages, by: Grouping, rows: Row[]): AsyncGenerator<string> {
  const headings = [usage.groups[by], usage.id, ...FIGURES.map((each) => usage.figures[each])];
  yield BYTE_ORDER_MARK + csvLine(headings);
  for (let start = 0; start < rows.length; start += SLICE) {
    await setImmediate();
    yield rows
      .slice(start, start + SLICE)
      .map(lineOf)
      .join('');
  }
}

/** Every row of a report, always with the same columns. */
export async function sendCsv(
  context: AdminContext,
  reply: FastifyReply,
  selection: Selection,
): Promise<FastifyReply> {
  const { by, from, until } = selection;
  const { rows } = await tableOf(context, selection);
  return reply
    .type('text/csv; charset=utf-8')
    .header('content-disposition', `attachment; filename="usage-by-${by}-${from}-to-${until}.csv"`)
    .send(Readable.from(lines(context.t, by, rows), { objectMode: false }));
}
