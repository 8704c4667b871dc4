import { type Value, valueAt } from '../../../core/archivelet/field-change.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { type Correction, holdingFor, withCorrections } from '../../catalogue/correction.ts';
import { revisionToCorrect } from '../../community/correcting.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import { section } from '../../web/blocks.ts';
import { when } from '../../messages/formats.ts';
import { post, press } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';
import { differences, labelOf } from './description.ts';
import { adminRecordPath, quotedTitle, recordIn } from '../page/moderated.ts';

/** Names one correction, so that a stale page cannot undo a later one of the same field. */
function nameOf({ field, time, maker }: Correction): string {
  return [field, time, maker].join(' ');
}

export function lostNotice(context: AdminContext, record: ModeratedRecord): Fragment {
  const { t, community } = context;
  const lost = record.corrections.filter((each) => each.lost);
  if (lost.length === 0) return false;
  const labels = [...new Set(lost.map(({ field }) => labelOf(t, field, community.profile)))];
  const isListed = record.accepted?.withdrawn === false;
  return html`<div class="notice caution">
    <p>${t.correction.lost(labels)} ${isListed && t.correction.lostHint}</p>
    ${isListed && press(context, `${adminRecordPath(record.key)}/settle`, t.correction.settle)}
  </div>`;
}

/** Each correction that readers get, against what its author wrote. */
export function correctionsSection(context: AdminContext, record: ModeratedRecord): Fragment {
  const { t, community } = context;
  const item = revisionToCorrect(record.submission, 'listed');
  if (!item) return false;
  const entries = holdingFor(item, record.corrections).flatMap((correction) => {
    const { value, maker, lost, time, note, version } = correction;
    if (value === undefined) return [];
    const current = { ...item, content: { ...item.content, earlier: [] } };
    const after = withCorrections(current, [{ ...correction, version: 0, until: null }]);
    const undo = post(context, `${adminRecordPath(record.key)}/uncorrect`, [
      html`<input type="hidden" name="correction" value="${nameOf(correction)}" />`,
      html`<button class="plain">${t.correction.undo}</button>`,
    ]);
    return html`<li>
      ${differences(t, current.content, after.content, community.profile)}
      <div class="row">
        <span class="muted"
          >${lost ? t.correction.standsIn : t.correction.by(maker || t.admin.operator, when(context, time), note)}${version < item.content.earlier.length && t.review.ofVersion(version + 1)}</span
        >
        ${undo}
      </div>
    </li>`;
  });
  return (
    entries.length > 0 &&
    section(
      t.correction.standing,
      html`<p class="muted">${t.correction.standingHint}</p>
        <ul class="entries corrections">
          ${entries}
        </ul>`,
    )
  );
}

export function undoCorrection(context: AdminContext): Outcome {
  const { t, form, person, moderation, community, relayRules } = context;
  const { key, submission, corrections } = recordIn(context);
  const item = revisionToCorrect(submission, 'listed');
  const meant = holdingFor(item, corrections).find((c) => nameOf(c) === form.text('correction'));
  if (!item || !meant) throw new UserError(t.correction.noLongerThere);
  const { field } = meant;
  const values = new Map<typeof field, Value>([[field, valueAt(item.content.metadata, field)]]);
  moderation.correct(key, { target: 'listed', values, maker: person.name, note: '' });
  const record = recordIn(context);
  return {
    done: (m) =>
      m.correction.undone(quotedTitle(m, record, 'listed'), labelOf(m, field, community.profile)),
    about: adminRecordPath(key),
    enforced: relayRules.send(),
  };
}

export function settleCorrections(context: AdminContext): Outcome {
  const { t, corrections, database } = context;
  const record = recordIn(context);
  if (!record.corrections.some(({ lost }) => lost) || record.accepted?.withdrawn !== false)
    throw new UserError(t.correction.noLongerThere);
  database.transaction(() => corrections.settleLost(record.key));
  return {
    done: (m) => m.correction.settled(quotedTitle(m, record, 'listed')),
    about: adminRecordPath(record.key),
  };
}
