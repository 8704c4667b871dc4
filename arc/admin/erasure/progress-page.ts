import { statSync } from 'node:fs';
import { formatSize } from '../../../core/text/size.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { recordPath } from '../../catalogue/keys.ts';
import { PENDING } from '../../health/catalogue-layout.ts';
import { empty, section, table } from '../../web/blocks.ts';
import { when } from '../../messages/formats.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import type { TaskContext } from '../page/task.ts';
import { press } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';

export const ERASURES_PATH = '/admin/erasures';

function hasErased({ erasures }: TaskContext): boolean {
  return erasures.any || erasures.aliases().length > 0;
}

function awaitsCompaction(context: TaskContext): boolean {
  return context.database.fact(PENDING.compaction) !== undefined && hasErased(context);
}

/** For the overview. */
export function erasureTasks(context: TaskContext): [path: string, text: string][] {
  const isUnfinished = context.erasures.dueSteps().length > 0 || awaitsCompaction(context);
  return isUnfinished ? [[ERASURES_PATH, context.t.erasure.unfinished]] : [];
}

/** Leads from the page of a record or an archivelet to the question. */
export function erasureSection({ t, mayOpen }: AdminContext, path: string, hint: string): Fragment {
  return (
    mayOpen(ERASURES_PATH) &&
    section(
      t.erasure.heading,
      html`<p>${hint}</p>
        <p><a class="button" href="${path}/erase">${t.admin.opens(t.erasure.action)}</a></p>`,
    )
  );
}

function progress(context: AdminContext): Fragment {
  const { t, erasures, purge, database } = context;
  const due = erasures.dueSteps();
  if (due.length > 0) {
    return html`<div class="notice caution">
      <p>${t.erasure.underWay}</p>
      <ul>
        ${due.map((step) => html`<li>${t.erasure.steps[step]} <span class="hint">${purge.failures.get(step)}</span></li>`)}
      </ul>
    </div>`;
  }
  if (!awaitsCompaction(context))
    return hasErased(context) && html`<p class="notice">${t.erasure.finished}</p>`;
  return html`<div class="notice caution">
    <p>${t.erasure.scraps(formatSize(statSync(database.path).size))}</p>
    ${press(context, `${ERASURES_PATH}/compact`, t.erasure.compact)}
  </div>`;
}

export function erasuresPage(context: AdminContext): Page {
  const { t, erasures } = context;
  const { offset, pager } = paging(context, ERASURES_PATH, erasures.count());
  const rows = erasures
    .page(offset, PAGE_SIZE)
    .map(({ key, time }) => [
      html`<a href="${recordPath(key)}"><code>${key}</code></a>`,
      when(context, time),
    ]);
  const archivelets = erasures.aliases().length;
  return {
    title: t.erasure.title,
    section: ERASURES_PATH,
    lead: t.erasure.lead,
    busy: erasures.dueSteps().length > 0,
    body: [
      html`<div id="progress" data-live>${progress(context)}</div>`,
      archivelets > 0 && html`<p>${t.erasure.archivelets(archivelets)}</p>`,
      rows.length > 0 && [table([t.erasure.tombstone, t.erasure.erased], rows), pager],
      !hasErased(context) && empty(t.erasure.none, t.erasure.noneHint),
    ],
  };
}
