import { withValue } from '../../../core/archivelet/field-change.ts';
import { type Problem, problemsOf } from '../../../core/profile-problems.ts';
import type { Content } from '../../../core/record.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { withCorrections } from '../../catalogue/correction.ts';
import { revisionToCorrect, type Target } from '../../community/correcting.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import { tabs } from '../../web/blocks.ts';
import { textArea } from '../../web/form-fields.ts';
import { Mistakes } from '../../web/form.ts';
import { wholeNumber } from '../../web/paging.ts';
import { reasonIn } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import { type Editor, editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import type { Outcome, Router } from '../page/router.ts';
import { correctionFields } from './correction-fields.ts';
import { ROWS_SHOWN, type Sheet, type Typed, typedIn, valuesOf } from './correction-values.ts';
import { approvalOf, decisionInputs, refuseIfOvertaken } from './decision.ts';
import { labelOf, problemInWords } from './description.ts';
import { fileList } from './files.ts';
import { adminRecordPath, correctionPath, quotedTitle, recordIn } from '../page/moderated.ts';
import { recordPage } from './record-page.ts';
import { closeSeenReports, reportsTick } from './reports.ts';

interface Correcting extends Sheet {
  record: ModeratedRecord;
  /** With the corrections that it has already. */
  content: Content;
  longestList: number;
}

function correctingIn(context: AdminContext, target: Target): Correcting | undefined {
  const { form, query, community } = context;
  const record = recordIn(context);
  const item = withCorrections(revisionToCorrect(record.submission, target), record.corrections);
  if (!item) return undefined;
  const { content } = item;
  const { metadata } = content;
  const lists = [metadata.creators, metadata.contributors, metadata.funding, metadata.related];
  const longestList = Math.max(1, ...lists.map((list) => list?.length ?? 0));
  const first = wholeNumber(form.text('from') || query.text('from'), longestList) ?? 1;
  return { record, content, metadata, longestList, profile: community.profile, from: first - 1 };
}

function required(context: AdminContext, target: Target): Correcting {
  const correcting = correctingIn(context, target);
  if (correcting) return correcting;
  throw new UserError(context.t.correction.gone[target]);
}

function editorOf(context: AdminContext, target: Target): Editor {
  const correcting = required(context, target);
  const { key, submission } = correcting.record;
  const { t } = context;
  return {
    action: correctionPath(key, target),
    about: adminRecordPath(key),
    saved: () => valuesOf(correcting),
    fields: (filled) => [
      html`<input type="hidden" name="from" value="${correcting.from + 1}" />`,
      target === 'waiting' && submission && decisionInputs(submission),
      correctionFields(filled, correcting),
      textArea(filled, { name: 'note', label: t.correction.note, hint: t.correction.noteHint }),
      reportsTick(filled, key),
      html`<div class="actions">
        <button class="primary">${t.correction.save[target]}</button>
        <a href="${adminRecordPath(key)}">${t.correction.cancel}</a>
      </div>`,
    ],
  };
}

function stretches({ t }: AdminContext, { longestList, from }: Correcting, path: string): Fragment {
  const links = Array.from(
    { length: Math.ceil(longestList / ROWS_SHOWN) },
    (_, n): [string, string] => [
      `${path}?from=${n * ROWS_SHOWN + 1}`,
      `${n * ROWS_SHOWN + 1}–${Math.min(longestList, (n + 1) * ROWS_SHOWN)}`,
    ],
  );
  return (
    links.length > 1 && [
      html`<p class="hint">${t.correction.stretchesHint}</p>`,
      tabs(t.correction.stretches, links, `${path}?from=${from + 1}`),
    ]
  );
}

function correctionPage(context: AdminContext, target: Target): Page {
  const { t } = context;
  const correcting = correctingIn(context, target);
  if (!correcting) return recordPage(context);
  const { record, content } = correcting;
  const editor = editorOf(context, target);
  return {
    title: t.correction.heading,
    section: target === 'waiting' ? '/admin/review' : '/admin/records',
    lead: t.correction.lead[target],
    body: [
      stretches(context, correcting, editor.action),
      html`<div class="correction">${editorForm(context, editor)}</div>`,
      target === 'waiting' && fileList(context, record, content),
    ],
  };
}

/** By the author's own rules, except that a fault which the record had already stops no correction. */
function validate({ t }: AdminContext, { content, profile }: Correcting, typed: Typed): void {
  let { metadata } = content;
  for (const [key, value] of typed.values) metadata = withValue(metadata, key, value);
  const had = new Set(problemsOf(content, profile).map(({ path }) => path));
  const isNew = ({ path }: Problem): boolean =>
    !had.has(path) ||
    [...typed.values.keys()].some((key) => `${path}.`.startsWith(`metadata.${key}.`));
  const mistakes = problemsOf({ ...content, metadata }, profile)
    .filter(isNew)
    .map((problem): [string, string] => {
      const name = typed.inputAt(problem.path);
      const [, field] = /^metadata\.((?:extra\.)?[\w-]+)/.exec(problem.path) ?? [];
      const [, , part] = name.split('.');
      const label = Object.entries(t.correction.parts).find(([each]) => each === part)?.[1];
      const path = label ?? field ?? t.review.description;
      return [name, problemInWords(t, { ...problem, path }, profile)];
    });
  if (mistakes.length > 0) throw new Mistakes(Object.fromEntries(mistakes));
}

function correct(context: AdminContext, target: Target): Outcome {
  const { t, form, person, moderation, database, relayRules } = context;
  const correcting = required(context, target);
  const { key } = correcting.record;
  if (target === 'waiting') refuseIfOvertaken(context, key);
  const typed = typedIn(form, correcting);
  const { values } = typed;
  if (values.size === 0 && target === 'listed') throw new UserError(t.correction.same);
  validate(context, correcting, typed);
  const note = form.line('note') && reasonIn(context, 'note');
  const closed = database.transaction(() => {
    moderation.correct(key, { target, values, maker: person.name, note });
    return closeSeenReports(context, key);
  });
  const record = recordIn(context);
  return {
    done: (m) => {
      const labels = [...values.keys()].map((field) => labelOf(m, field, correcting.profile));
      return m.sentences([
        labels.length > 0 && m.correction.made(quotedTitle(m, record, target), labels, note),
        target === 'waiting' && approvalOf(m, record),
        closed > 0 && m.report.closed(closed),
      ]);
    },
    about: adminRecordPath(key),
    enforced: relayRules.send(),
  };
}

export function correctionRoutes(router: Router): void {
  for (const target of ['listed', 'waiting'] as const) {
    const path = correctionPath(':key', target).slice('/admin'.length);
    const view = (context: AdminContext): Page => correctionPage(context, target);
    router.page(path, 'reviewer', view);
    router.edit(
      path,
      'reviewer',
      view,
      (context) => editorOf(context, target),
      (context) => correct(context, target),
    );
  }
}
