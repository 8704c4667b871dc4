import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { withCorrections } from '../../catalogue/correction.ts';
import type { Submission } from '../../catalogue/submissions.ts';
import { lostCorrectionsFor, reportedFor } from '../../reports/queue.ts';
import { REPORT_LIMITS } from '../../reports/reports.ts';
import { queueOf } from '../../staff/queue.ts';
import { badge, empty, table, tabs } from '../../web/blocks.ts';
import { figure, when } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { paging } from '../../web/paging.ts';
import { sourceLink } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import { problemInWords } from './description.ts';
import { recordCell } from './lists.ts';
import { latestOf } from '../page/moderated.ts';
import { QUEUE_PAGE, selectionBox, selectionForm, selectionOutcome } from './selection.ts';

type Kind = keyof Messages['review']['queues'];

interface Tab {
  count: number;
  list(offset: number, page: number): Fragment;
}

function heldRow(context: AdminContext, submission: Submission): Fragment[] {
  const { t, community, corrections } = context;
  const { key, source, latest, accepted, status } = submission;
  const problems =
    status?.kind === 'invalid'
      ? status.problems.map((problem) => problemInWords(t, problem, community.profile)).join(' ')
      : undefined;
  const note = status?.kind === 'rejected' ? status.reason : problems;
  const cell = recordCell(t, key, withCorrections(latest.item, corrections.of(key)), note);
  const isEdit = accepted?.item.withdrawn === false;
  return [
    status?.kind === 'invalid'
      ? cell
      : html`<div class="choice">
          ${selectionBox(context, submission, `record-${key}`)}
          <div id="record-${key}">${cell}</div>
        </div>`,
    sourceLink(context, source),
    [when(context, latest.received), isEdit && [' ', badge('', t.selection.edit)]],
  ];
}

function heldTab(context: AdminContext, kind: 'review' | 'rejected' | 'invalid'): Tab {
  const { t, submissions, person } = context;
  const queue = queueOf(submissions, person, kind);
  return {
    count: queue.count,
    list(offset, page) {
      const rows = queue.page(offset, QUEUE_PAGE).map((each) => heldRow(context, each));
      const list = table([t.review.record, t.review.from, t.review.received], rows);
      return kind === 'invalid' ? list : selectionForm(context, list, kind, page);
    },
  };
}

function reportedTab(context: AdminContext): Tab {
  const { t, person, moderation, reports } = context;
  const reported = reportedFor(context, person);
  return {
    count: reported.length,
    list: (offset) => [
      reports.isFull && html`<p class="notice bad">${t.report.isFull(REPORT_LIMITS.stored)}</p>`,
      table(
        [t.review.record, t.report.heading, t.review.received],
        reported.slice(offset, offset + QUEUE_PAGE).map(({ key, count, since, reasons }) => {
          const why = reasons.map((reason) => t.report.reasons[reason]).join(' · ');
          const cell = recordCell(t, key, latestOf(moderation.find(key)), why);
          return [cell, figure(count), when(context, since)];
        }),
      ),
    ],
  };
}

function lostTab(context: AdminContext): Tab {
  const { t, person, moderation } = context;
  const keys = lostCorrectionsFor(context, person);
  const row = (key: string): Fragment[] => {
    const record = moderation.find(key);
    // The author's own title, since the lost correction may have left readers with none.
    return [recordCell(t, key, record?.accepted), record && sourceLink(context, record.source)];
  };
  return {
    count: keys.length,
    list: (offset) => [
      html`<p class="muted">${t.review.queues.lost.hint}</p>`,
      table([t.review.record, t.review.from], keys.slice(offset, offset + QUEUE_PAGE).map(row)),
    ],
  };
}

export function reviewPage(context: AdminContext): Page {
  const { t, community, query } = context;
  const all: Record<Kind, Tab> = {
    review: heldTab(context, 'review'),
    reported: reportedTab(context),
    lost: lostTab(context),
    rejected: heldTab(context, 'rejected'),
    invalid: heldTab(context, 'invalid'),
  };
  const kinds = Object.keys(all) as Kind[];
  // The menu's count leads here, so the page opens on a list that has some of it.
  const urgent = kinds.slice(0, 3).find((each) => all[each].count > 0) ?? 'review';
  const kind = query.has('show') ? query.choice('show', all) : urgent;
  const path = `/admin/review?show=${kind}`;
  const { offset, page, pager } = paging(context, path, all[kind].count, QUEUE_PAGE);
  const links = kinds
    .filter((each) => each !== 'lost' || each === kind || all.lost.count > 0)
    .map((each): [string, string] => [
      `/admin/review?show=${each}`,
      `${t.review.queues[each].label} (${figure(all[each].count)})`,
    ]);
  return {
    title: t.admin.sections['/admin/review'],
    section: '/admin/review',
    lead: community.review
      ? t.review.lead
      : context.mayOpen('/admin/admission')
        ? t.review.leadOff
        : t.review.isOff,
    body: [
      selectionOutcome(context),
      tabs(t.review.which, links, path),
      all[kind].count > 0
        ? [all[kind].list(offset, page), pager]
        : empty(t.review.queues[kind].none, t.review.queues[kind].hint),
    ],
  };
}
