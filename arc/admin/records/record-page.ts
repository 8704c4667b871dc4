import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { recordPath } from '../../catalogue/keys.ts';
import type { Submission } from '../../catalogue/submissions.ts';
import { revisionToCorrect } from '../../community/correcting.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import { mayReview } from '../../staff/person.ts';
import { section } from '../../web/blocks.ts';
import { when } from '../../messages/formats.ts';
import { doiSection } from './doi-section.ts';
import { erasureSection } from '../erasure/progress-page.ts';
import { press, withReason } from '../page/actions.ts';
import { actionList, sourceLink } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import { correctionsSection, lostNotice } from './corrections.ts';
import { decisionSection } from './decision.ts';
import { description, differences, problemInWords } from './description.ts';
import { fileList } from './files.ts';
import {
  acceptedOf,
  adminRecordPath,
  contentOf,
  correctionPath,
  latestOf,
  recordIn,
  titleOf,
} from '../page/moderated.ts';
import { reportsInput, reportsSection } from './reports.ts';

const HISTORY_SHOWN = 200;

function statusNotice(context: AdminContext, { status, latest }: Submission): Fragment {
  const { t } = context;
  switch (status?.kind) {
    case 'review':
      return html`<p class="notice">${t.review.waiting(when(context, latest.received))}</p>`;
    case 'rejected':
      return html`<p class="notice bad">${t.review.rejectedFor(status.reason)}</p>`;
    case 'outdated':
      return html`<p class="notice caution">${t.review.outdated}</p>`;
    case 'invalid':
      return html`<div class="notice caution">
        <p>${t.review.heldBack}</p>
        <ul>
          ${status.problems.map((problem) => html`<li>${problemInWords(t, problem, context.community.profile)}</li>`)}
        </ul>
      </div>`;
    default:
      return false;
  }
}

/** The log has who decided, when and why, for as long as the record has been here. */
function history(context: AdminContext, key: string): Fragment {
  const actions = context.adminLog.about(adminRecordPath(key), 0, HISTORY_SHOWN);
  return actions.length > 0 && section(context.t.review.history, actionList(context, actions));
}

function correctionLink({ t }: AdminContext, record: ModeratedRecord, waits: boolean): Fragment {
  const label = waits ? t.correction.openListed : t.correction.open.listed;
  return (
    revisionToCorrect(record.submission, 'listed') &&
    html`<p><a class="button" href="${correctionPath(record.key, 'listed')}">${label}</a></p>`
  );
}

function takedownPart(context: AdminContext, { key, takedown }: ModeratedRecord): Fragment {
  const { t, records, person, moderation } = context;
  if (takedown) return press(context, `${adminRecordPath(key)}/restore`, t.review.undoTakedown);
  const record = records.byKey(key);
  if (!record || (record.hidden && !record.citation && !record.movedTo)) return false;
  const twins = record.hidden
    ? []
    : records
        .ofWork(record)
        .filter((twin) => twin.key !== key && mayReview(person, moderation.find(twin.key)));
  return [
    html`<p>${t.review.takedownHint(recordPath(key))}</p>`,
    twins.map(
      (twin) =>
        html`<p>
          ${t.review.twin(sourceLink(context, twin.source), adminRecordPath(twin.key), twin.content.metadata.title || t.untitled)}
        </p>`,
    ),
    withReason(context, {
      action: `${adminRecordPath(key)}/takedown`,
      verb: t.review.takeDown,
      effect: record.local ? t.admin.authorSees : t.review.ownReference,
      name: 'reason',
      hidden: reportsInput(context, key),
    }),
  ];
}

export function recordPage(context: AdminContext): Page {
  const { t, decisions, community } = context;
  const record = recordIn(context);
  const { key, source, submission, takedown } = record;
  const [content, accepted] = [contentOf(latestOf(record)), contentOf(acceptedOf(record))];
  const waits = submission !== undefined && submission.latest !== submission.accepted;
  const blocked = decisions.blockOf(source) !== undefined;
  const onPortal = takedownPart(context, record);
  const { profile } = community;
  const movedTo = record.accepted?.withdrawn && record.accepted.movedTo;
  return {
    title: titleOf(t, latestOf(record)),
    section: waits ? '/admin/review' : '/admin/records',
    lead: t.review.fromSource(sourceLink(context, source)),
    body: [
      blocked && html`<p class="notice bad">${t.review.blocked}</p>`,
      takedown && html`<p class="notice bad">${t.review.takenDownFor(takedown.reason)}</p>`,
      submission && statusNotice(context, submission),
      lostNotice(context, record),
      reportsSection(context, key),
      waits &&
        accepted &&
        content &&
        section(t.review.differences, differences(t, accepted, content, profile)),
      content
        ? [
            section(
              t.review.description,
              description(t, content, profile),
              correctionLink(context, record, waits),
            ),
            correctionsSection(context, record),
            fileList(context, record, content),
          ]
        : html`<p class="notice">${t.review.tombstone}</p>`,
      movedTo && html`<p>${t.review.movedTo(movedTo)}</p>`,
      history(context, key),
      submission && !blocked && decisionSection(context, submission),
      doiSection(context, record),
      onPortal && section(t.review.takedown, onPortal),
      erasureSection(context, adminRecordPath(record.key), t.erasure.recordHint),
    ],
  };
}
