import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { section } from '../../web/blocks.ts';
import { quoted } from '../../messages/formats.ts';
import { confirmed, post, press } from '../page/actions.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';

interface Named {
  id: string;
  name: string;
}

/** With review off there is nothing to skip, so only trust that was given earlier shows. */
export function trustSection(context: AdminContext, id: string): Fragment {
  const { t, trust, community } = context;
  const [standing, key] = [trust.standingOf(id), trust.keyOf(id)];
  if (standing === 'trusted') {
    return section(
      t.trust.heading,
      html`<p class="notice good">${t.trust.isTrusted}</p>`,
      press(context, `${sourcePath(id)}/distrust`, t.trust.end),
    );
  }
  if (!community.review) return false;
  const form = post(context, `${sourcePath(id)}/trust`, [
    html`<p>${t.trust.effect(trust.waitingCountOf(id))}</p>
      <input type="hidden" name="publicKey" value="${key}" />
      <button class="primary">${t.trust.give}</button>`,
  ]);
  return section(
    t.trust.heading,
    standing === 'lapsed' && html`<p class="notice caution">${t.trust.lapsed}</p>`,
    html`<p>${t.trust.hint}</p>`,
    key ? confirmed(t.admin.opens(t.trust.give), form) : html`<p>${t.trust.noKey}</p>`,
  );
}

export async function giveTrust(context: AdminContext, { id, name }: Named): Promise<Outcome> {
  const { t, form, trust, ingest, decisions, relayRules } = context;
  const key = trust.keyOf(id);
  if (!key) throw new UserError(t.trust.noKey);
  if (form.text('publicKey') !== key) throw new UserError(t.trust.otherKey);
  if (decisions.blockOf(id) !== undefined) throw new UserError(t.trust.blocked);
  if (trust.has(id)) throw new UserError(t.trust.isTrusted);
  const waited = trust.waitingCountOf(id);
  trust.set(id, key);
  await ingest.recheck();
  const left = trust.waitingCountOf(id);
  return {
    done: (m) => m.trust.given(quoted(m, name), Math.max(0, waited - left), left),
    about: `${sourcePath(id)}#trust`,
    enforced: relayRules.send(),
  };
}

export function endTrust({ t, trust }: AdminContext, { id, name }: Named): Outcome {
  if (!trust.has(id)) throw new UserError(t.trust.notTrusted);
  trust.set(id, undefined);
  return { done: (m) => m.trust.ended(quoted(m, name)), about: `${sourcePath(id)}#trust` };
}
