import type { Member } from '../../../core/tunnel/arc-events.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { empty } from '../../web/blocks.ts';
import { when } from '../../messages/formats.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import { press, withReason } from '../page/actions.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';

/** All of them, the longest waiting first. Undefined while the relay, which keeps them, is away. */
export async function applicantsOf({ relay }: ArcDeps): Promise<Member[] | undefined> {
  const all = new Map<string, Member>();
  for (let after = ''; ;) {
    const batch = await relay.command('applicants', after).catch(() => undefined);
    if (!batch) return undefined;
    const last = batch.at(-1);
    // A relay of 0.1.0 gives its first batch every time.
    if (!last || all.has(last.id))
      return [...all.values()].sort((a, b) => a.registered - b.registered);
    for (const member of batch) all.set(member.id, member);
    after = last.id;
  }
}

export async function applicants(context: AdminContext): Promise<Fragment> {
  const { t, relayRules } = context;
  const waiting = await applicantsOf(context);
  if (!waiting) return empty(t.admission.unknown, t.admission.unknownHint);
  if (waiting.length === 0) {
    return relayRules.admission === 'approval'
      ? empty(t.admission.nobody, t.admission.nobodyHint)
      : html`<p class="muted">${t.admission.noApplications}</p>`;
  }
  const { offset, pager } = paging(context, '/admin/admission', waiting.length);
  const entries = waiting
    .slice(offset, offset + PAGE_SIZE)
    .map(({ id, name, email, registered }) => {
      const turnDown = withReason(context, {
        action: `${sourcePath(id)}/block`,
        verb: t.admission.turnDown,
        effect: t.admission.turnDownHint,
        name: `reason-${id}`,
      });
      return html`<li>
        <p>
          <strong>${name}</strong>
          <span class="hint">${t.admission.applied(email, when(context, registered))}</span>
        </p>
        <div class="actions">
          ${press(context, `${sourcePath(id)}/approve`, t.admin.approve, 'primary')} ${turnDown}
        </div>
      </li>`;
    });
  return html`<p class="hint">${t.admission.unchecked}</p>
    <ul class="entries">
      ${entries}
    </ul>
    ${pager}`;
}
