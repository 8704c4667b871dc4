import { UserError } from '../../../core/user-error.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Submission } from '../../catalogue/submissions.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import { section } from '../../web/blocks.ts';
import type { Messages } from '../../messages/en.ts';
import { post, withReason } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';
import { adminRecordPath, correctionPath, quotedTitle, recordIn } from '../page/moderated.ts';

/** What the reviewer saw: the content, and whether it was waiting or rejected. */
export function decisionInputs({ latest, status }: Submission): Markup {
  return html`<input type="hidden" name="digest" value="${latest.digest}" />
    <input type="hidden" name="status" value="${status?.kind}" />`;
}

export function refuseIfOvertaken({ t, form, moderation }: AdminContext, key: string): void {
  const obstacle = moderation.whyUndecidable(key, form.text('digest'), form.text('status'));
  if (obstacle) throw new UserError(t.review.obstacles[obstacle]);
}

/** What an approval has come to, from the record as it stands afterwards. */
export function resultOfApproval({
  takedown,
  submission,
}: ModeratedRecord): 'approved' | 'approvedButDown' | 'approvedButHeld' {
  if (takedown) return 'approvedButDown';
  return submission?.status ? 'approvedButHeld' : 'approved';
}

export function approvalOf(t: Messages, record: ModeratedRecord): string {
  return t.review[resultOfApproval(record)](quotedTitle(t, record));
}

export function decisionSection(context: AdminContext, submission: Submission): Fragment {
  const { t } = context;
  const { key, status } = submission;
  if (status?.kind !== 'review' && status?.kind !== 'rejected') return false;
  const hidden = decisionInputs(submission);
  const label = status.kind === 'review' ? t.admin.approve : t.review.approveAfterAll;
  const rejection = withReason(context, {
    action: `${adminRecordPath(key)}/reject`,
    verb: t.review.reject,
    effect: t.review.rejectHint,
    name: 'rejection',
    hidden,
  });
  return section(
    t.review.decision,
    html`<div class="actions">
      ${post(context, `${adminRecordPath(key)}/approve`, [hidden, html`<button class="primary">${label}</button>`])}
      <a class="button" href="${correctionPath(key, 'waiting')}">${t.correction.open.waiting}</a>
      ${status.kind === 'review' && rejection}
    </div>`,
  );
}

export function decide(context: AdminContext, rejection?: string): Outcome {
  const { moderation, relayRules, form } = context;
  const { key } = recordIn(context);
  refuseIfOvertaken(context, key);
  moderation.decide(key, form.text('digest'), rejection);
  const record = recordIn(context);
  return {
    done: (t) =>
      rejection ? t.review.rejected(quotedTitle(t, record), rejection) : approvalOf(t, record),
    about: adminRecordPath(key),
    next: '/admin/review',
    enforced: relayRules.send(),
  };
}
