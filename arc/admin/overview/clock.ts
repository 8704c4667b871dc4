import type { Seconds } from '../../../core/time.ts';
import type { ClockDoubt } from '../../../core/timekeeper.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Messages } from '../../messages/en.ts';
import { post } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';

/** How long after the page was made its time can still be vouched for. */
const FORM_LASTS: Seconds = 3600;

/** Arc's own doubt or, where the two run apart, the relay's. */
async function doubtOf(context: AdminContext): Promise<ClockDoubt | null> {
  return context.timekeeper.doubt ?? context.relay.command('clockDoubt').catch(() => null);
}

function inWords({ dateLocale }: Messages, time: Seconds): string {
  const format = { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' } as const;
  return `${new Date(time * 1000).toLocaleString(dateLocale, format)} UTC`;
}

export async function clockNotice(context: AdminContext): Promise<Markup | undefined> {
  const { t } = context;
  const doubt = await doubtOf(context);
  if (!doubt) return undefined;
  return html`<div class="notice caution">
    <p><strong>${t.overview.clockQuestion}</strong></p>
    <p>${t.overview.clockSays(inWords(t, doubt.wall), inWords(t, doubt.trusted))}</p>
    <p>${t.overview.clockEffect}</p>
    ${post(context, '/admin/clock', [
      html`<input type="hidden" name="time" value="${doubt.wall}" />`,
      html`<button>${t.overview.clockRight}</button>`,
    ])}
  </div>`;
}

export async function confirmClock(context: AdminContext): Promise<Outcome> {
  const { t, timekeeper, relayRules } = context;
  const { wall = timekeeper.now() } = (await doubtOf(context)) ?? {};
  // The administrator vouched for the time on the page, not for a later jump.
  if (!(Math.abs(wall - Number(context.form.text('time'))) <= FORM_LASTS)) {
    throw new UserError(t.overview.clockChanged);
  }
  timekeeper.confirm(wall);
  const enforced = relayRules.confirmClock(wall);
  return { done: (m) => m.overview.clockConfirmed(inWords(m, wall)), about: '/admin', enforced };
}
