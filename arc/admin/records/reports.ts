import { UserError } from '../../../core/user-error.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { section } from '../../web/blocks.ts';
import { tick } from '../../web/form-fields.ts';
import { when } from '../../messages/formats.ts';
import { post } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';
import { adminRecordPath, quotedTitle, recordIn } from '../page/moderated.ts';

/** Names the latest report on the page, so that one which comes meanwhile stays open. */
export function reportsInput({ reports }: AdminContext, key: string): Markup {
  const last = reports.of(key).at(-1);
  return html`${last && html`<input type="hidden" name="reports" value="${last.id}" />`}`;
}

/** For a correction, which may or may not be what the readers asked for. */
export function reportsTick(context: AdminContext, key: string): Fragment {
  const open = context.reports.of(key);
  const last = open.at(-1);
  const label = context.t.report.closeToo(open.length);
  return last && html`<p>${tick(context, 'checkbox', ['reports', String(last.id)], label)}</p>`;
}

export function closeSeenReports({ reports, form }: AdminContext, key: string): number {
  return reports.close(key, Number(form.text('reports')) || 0);
}

export function reportsSection(context: AdminContext, key: string): Fragment {
  const { t, reports } = context;
  const entries = reports.of(key).map(
    ({ reason, time, text, contact }) =>
      html`<li>
        <p>
          <strong>${t.report.reasons[reason]}</strong>
          <span class="muted">${when(context, time)}</span>
        </p>
        ${text && html`<p class="said" dir="auto">${text}</p>`}
        ${contact && html`<p class="muted">${t.labelled(t.report.from, contact)}</p>`}
      </li>`,
  );
  return (
    entries.length > 0 &&
    section(
      t.report.heading,
      html`<p class="muted">${t.report.staffHint}</p>
        <ul class="entries">
          ${entries}
        </ul>`,
      post(context, `${adminRecordPath(key)}/dismiss`, [
        reportsInput(context, key),
        html`<button>${t.report.dismiss(entries.length)}</button>`,
      ]),
    )
  );
}

export function dismissReports(context: AdminContext): Outcome {
  const { t, reports } = context;
  const record = recordIn(context);
  const count = closeSeenReports(context, record.key);
  if (count === 0) throw new UserError(t.report.noneOpen);
  const hasMore = reports.of(record.key).length > 0;
  return {
    done: (m) => m.report.dismissed(count, quotedTitle(m, record)),
    about: adminRecordPath(record.key),
    ...(!hasMore && { next: '/admin/review?show=reported' }),
  };
}
