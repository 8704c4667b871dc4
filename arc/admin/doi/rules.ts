import type { DoiRules } from '../../../core/doi.ts';
import { DOCUMENT_TYPE_IDS } from '../../../core/vocabulary.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Registrar } from '../../doi/registrar.ts';
import { tick, ticks } from '../../web/form-fields.ts';
import { Mistakes } from '../../web/form.ts';
import type { AdminContext } from '../page/context.ts';
import type { Editor } from '../page/editor.ts';
import type { Outcome } from '../page/router.ts';
import { DOIS_PATH } from '../page/doi-state.ts';

function rulesIn({ form }: AdminContext, { account }: Registrar): DoiRules {
  const types = DOCUMENT_TYPE_IDS.filter((type) => form.all('types').includes(type));
  return { prefix: account.prefix, types, onRequest: form.has('onRequest') };
}

function ruleFields(context: AdminContext, registrar: Registrar): Fragment {
  const { t, mistakes } = context;
  const { rules } = registrar.planner;
  const added = registrar.planner.forecast();
  const types = DOCUMENT_TYPE_IDS.map((type): [string, Markup] => {
    const count = added({ ...rules, types: [type] });
    const hint = count > 0 && html`<span class="hint">${t.doi.without(count)}</span>`;
    return [type, html`${t.type(type)} ${hint}`];
  });
  const onRequest = html`${t.doi.onRequest} <span class="hint">${t.doi.onRequestHint}</span>`;
  const affected = mistakes.confirmed ? added(rulesIn(context, registrar)) : 0;
  return [
    ticks(
      context,
      'checkbox',
      { name: 'types', label: t.doi.types, hint: t.doi.typesHint },
      Object.fromEntries(types),
    ),
    html`<div class="field">${tick(context, 'checkbox', ['onRequest', 'true'], onRequest)}</div>`,
    affected > 0 &&
      ticks(
        context,
        'checkbox',
        { name: 'confirmed', label: t.doi.existing },
        { [affected]: t.doi.confirm(affected) },
      ),
    html`<button class="primary">${t.admin.save}</button>`,
  ];
}

export function rulesEditor(registrar: Registrar): Editor {
  const { types, onRequest } = registrar.planner.rules;
  return {
    action: DOIS_PATH,
    about: `${DOIS_PATH}#rules`,
    saved: () => ({ types, onRequest: onRequest ? 'true' : [] }),
    fields: (context) => ruleFields(context, registrar),
  };
}

/** The confirmation names a number, so one from a stale page confirms no other. */
export function saveRules(context: AdminContext, registrar: Registrar): Outcome {
  const { t, form, relayRules } = context;
  const rules = rulesIn(context, registrar);
  const affected = registrar.planner.forecast()(rules);
  if (affected > 0 && form.text('confirmed') !== String(affected))
    throw new Mistakes({ confirmed: t.doi.affects(affected) });
  registrar.setRules(rules);
  return {
    done: (m) => m.doi.saved(rules.types.map(m.type), rules.onRequest),
    about: rulesEditor(registrar).about,
    enforced: relayRules.send(),
  };
}
