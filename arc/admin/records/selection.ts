import { UserError } from '../../../core/user-error.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Submission } from '../../catalogue/submissions.ts';
import { mayReview } from '../../staff/person.ts';
import { textArea } from '../../web/form-fields.ts';
import { Form } from '../../web/form.ts';
import type { Messages } from '../../messages/en.ts';
import { confirmed, post } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';
import { approvalOf, resultOfApproval } from './decision.ts';
import { adminRecordPath, latestOf, quotedTitle, titleOf } from '../page/moderated.ts';

/** The records on one page of the queue, and so the most in a selection. */
export const QUEUE_PAGE = 100;

type Result = keyof Messages['selection']['results'];
const DECIDED: Result[] = ['approved', 'approvedButDown', 'approvedButHeld', 'rejected'];

/** It names the content and the status that the row shows. `label` is the id of the row's title. */
export function selectionBox(
  { form }: AdminContext,
  { key, latest, status }: Submission,
  label: string,
): Markup {
  const value = [key, latest.digest, status?.kind].join(' ');
  const checked = form.all('chosen').includes(value) && 'checked';
  return html`<input
    type="checkbox"
    name="chosen"
    value="${value}"
    aria-labelledby="${label}"
    ${checked}
  />`;
}

/** The script fills the place of Select all, which would do nothing without it. */
export function selectionForm(
  context: AdminContext,
  list: Fragment,
  kind: 'review' | 'rejected',
  page: number,
): Markup {
  const { t } = context;
  const where = `?show=${kind}&page=${page}`;
  const rejection = confirmed(
    t.admin.opens(t.selection.reject),
    html`${textArea(context, { name: 'rejection', label: t.admin.reason, hint: t.selection.rejectHint })}
      <button class="danger" formaction="/admin/review/reject${where}">
        ${t.selection.reject}
      </button>`,
    context.posted.endsWith('/reject'),
  );
  return post(
    context,
    `/admin/review/approve${where}`,
    html`<div class="selection">
      <div data-select-all="${t.selection.all}"></div>
      ${list}
      <div class="actions">
        <button class="primary">${t.selection.approve}</button>
        ${kind === 'review' && rejection}
      </div>
    </div>`,
  );
}

/** Decides one record as its own page would, with its own line in the log. */
function decideOne(context: AdminContext, chosen: string[], rejection?: string): Result {
  const { moderation, person, adminLog } = context;
  const [key = '', digest = '', seen] = chosen;
  if (!mayReview(person, moderation.find(key))) return 'notTheirs';
  const obstacle = moderation.whyUndecidable(key, digest, seen);
  if (obstacle) return obstacle;
  moderation.decide(key, digest, rejection);
  const record = moderation.find(key);
  if (!record) return 'changed';
  adminLog.add(
    (t) =>
      rejection ? t.review.rejected(quotedTitle(t, record), rejection) : approvalOf(t, record),
    adminRecordPath(key),
    person,
  );
  return rejection ? 'rejected' : resultOfApproval(record);
}

export function decideSelection(context: AdminContext, rejection?: string): Outcome {
  const { t, form, query, database, relayRules } = context;
  const chosen = new Map(
    form
      .all('chosen')
      .filter((value) => /^\w{16} /.test(value))
      .map((value) => [value.slice(0, 16), value.split(' ')]),
  );
  if (chosen.size === 0) throw new UserError(t.selection.none);
  if (chosen.size > QUEUE_PAGE) throw new UserError(t.selection.tooMany(QUEUE_PAGE));
  const results = new Map<Result, string[]>();
  database.transaction(() => {
    for (const [key, each] of chosen) {
      const result = decideOne(context, each, rejection);
      results.set(result, [...(results.get(result) ?? []), key]);
    }
  });
  const decided = DECIDED.flatMap((result) => results.get(result) ?? []).length;
  // The address holds keys alone, so the log keeps no title apart from its record.
  const next = new URLSearchParams({ show: query.choice('show', t.review.queues) });
  for (const [result, keys] of results) next.set(result, keys.join('.'));
  return {
    done: (m) => m.selection.done(decided, chosen.size),
    about: '/admin/review',
    next: `/admin/review?${next.toString()}`,
    enforced: relayRules.send(),
  };
}

/** What became of each record of the selection that led here. It is read from the log, which no link can fake. */
export function selectionOutcome(context: AdminContext): Fragment {
  const { t, query, adminLog, person, moderation } = context;
  const action = adminLog.find(Number(query.text('done')));
  if (action?.actor !== person.id || action.path !== '/admin/review') return false;
  const results = new Form(Object.fromEntries(new URLSearchParams(action.next.split('?')[1])));
  const entry = (key: string): Markup => {
    const record = moderation.find(key);
    return record && mayReview(person, record)
      ? html`<li><a href="${adminRecordPath(key)}">${titleOf(t, latestOf(record))}</a></li>`
      : html`<li><code>${key}</code></li>`;
  };
  return Object.entries(t.selection.results).map(([result, label]) => {
    const keys = results.text(result).split('.').filter(Boolean);
    const asAsked = result === 'approved' || result === 'rejected';
    return (
      keys.length > 0 &&
      html`<details class="outcome ${!asAsked && 'notice caution'}" ${!asAsked && 'open'}>
        <summary>${t.labelled(label, t.records(keys.length))}</summary>
        <ul>
          ${keys.map(entry)}
        </ul>
      </details>`
    );
  });
}
