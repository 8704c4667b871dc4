import type { Profile } from '../../../core/community.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { ProfileChange } from '../../community/community.ts';
import { section, table } from '../../web/blocks.ts';
import { when } from '../../messages/formats.ts';
import { en } from '../../messages/en.ts';
import { type Sentence, sentenceOf } from '../../staff/admin-log.ts';
import { post } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';

export const PROFILE_PATH = '/admin/profile';
/** A save that changes nothing is logged too, so the log is searched further back than changes are kept. */
const ACTIONS_SEARCHED = 100;

export function adopt(
  { community, relayRules }: AdminContext,
  profile: Profile,
  done: Sentence,
  path: string,
  undoes?: number,
): Outcome {
  community.setProfile(profile, done(en), undoes);
  return { done, about: `/admin${path}`, enforced: relayRules.send() };
}

/** A change is kept in English, and the log has its other languages. */
function wording({ adminLog }: AdminContext, { change }: ProfileChange): Sentence {
  const logged = adminLog
    .about(PROFILE_PATH, 0, ACTIONS_SEARCHED)
    .find(({ text }) => text === change);
  return (t) => (logged ? sentenceOf(t, logged) : t.reworded(change));
}

function goBackForm(context: AdminContext, id: number, from: string, button: Fragment): Fragment {
  return post(context, `${PROFILE_PATH}/undo`, [
    html`<input type="hidden" name="change" value="${id}" />`,
    html`<input type="hidden" name="from" value="${from}" />`,
    button,
  ]);
}

export function undoForm(context: AdminContext, from: string): Fragment {
  const { t, community } = context;
  const last = community.changeToUndo();
  if (!last) return false;
  const button = html`<input type="hidden" name="last" value="true" />
    <button class="plain">${t.profile.undo}</button>
    <span class="hint">${wording(context, last)(t)}</span>`;
  return html`<div class="afterthought">${goBackForm(context, last.id, from, button)}</div>`;
}

export function changeList(context: AdminContext, from: string): Fragment {
  const { t, community } = context;
  const button = html`<button class="plain">${t.profile.goBack}</button>`;
  const rows = community
    .profileChanges()
    .map((change) => [
      wording(context, change)(t),
      when(context, change.time),
      goBackForm(context, change.id, from, button),
    ]);
  return (
    rows.length > 1 &&
    section(t.profile.changes, table([t.profile.change, t.admin.when, t.admin.action], rows))
  );
}

/** Undo goes one change further back each time. Going back from the list is a change like any other. */
export function goBack(context: AdminContext, path: string): Outcome {
  const { t, form, community } = context;
  const id = Number(form.text('change'));
  const former = community.profileBefore(id);
  if (!former) throw new UserError(t.profile.notKept);
  if (!form.has('last')) return adopt(context, former, (m) => m.profile.wentBack, path);
  const last = community.changeToUndo();
  if (last?.id !== id) throw new UserError(t.profile.notLast);
  const undone = wording(context, last);
  return adopt(context, former, (m) => m.profile.undid(undone(m)), path, id);
}
