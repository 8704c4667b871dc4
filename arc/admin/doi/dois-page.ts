import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { DoiCounts } from '../../doi/dois.ts';
import type { Registrar } from '../../doi/registrar.ts';
import { details, section, table } from '../../web/blocks.ts';
import { figure, when } from '../../messages/formats.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import { press } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import { editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import { acceptedOf, adminRecordPath, titleOf } from '../page/moderated.ts';
import { rulesEditor } from './rules.ts';
import { DOIS_PATH, faultText } from '../page/doi-state.ts';

function failures(context: AdminContext, count: number): Fragment {
  const { t, dois, moderation } = context;
  const { offset, pager } = paging(context, DOIS_PATH, count);
  const rows = dois.failures(offset, PAGE_SIZE).map((row) => {
    const record = moderation.find(row.key);
    const title = titleOf(t, acceptedOf(record));
    return [
      html`${record ? html`<a href="${adminRecordPath(row.key)}">${title}</a>` : title}
        <p class="hint">${row.doi}</p>`,
      faultText(t, row),
      figure(row.failures),
    ];
  });
  return section(
    t.doi.failures,
    html`<p>${t.doi.failuresHint}</p>`,
    table([t.doi.record, t.admin.reason, t.doi.attempts], rows),
    pager,
    html`<div class="actions">${press(context, `${DOIS_PATH}/retry`, t.doi.retry)}</div>`,
  );
}

function state(context: AdminContext, { account, pace }: Registrar, counts: DoiCounts): Fragment {
  const { t } = context;
  const { pausedUntil } = pace;
  return [
    account.trial && html`<p class="notice caution">${t.doi.trial}</p>`,
    html`<div id="doi-state" data-live>
      ${pausedUntil !== undefined && html`<p class="notice caution">${t.doi.paused(when(context, pausedUntil))}</p>`}
      ${details({
        [t.doi.account]: `${account.user} · ${new URL(account.api).host}`,
        [t.doi.prefix]: account.prefix,
        [t.doi.findable]: figure(counts.findable),
        [t.doi.hidden]: figure(counts.hidden),
        [t.doi.waiting]: figure(counts.waiting),
        [t.doi.failed]: figure(counts.failed),
      })}
    </div>`,
  ];
}

export function doisPage(context: AdminContext, registrar: Registrar): Page {
  const { t, dois } = context;
  const counts = dois.counts();
  return {
    title: t.admin.sections[DOIS_PATH],
    section: DOIS_PATH,
    lead: t.doi.lead,
    busy: counts.waiting > 0 && registrar.pace.pausedUntil === undefined,
    body: [
      state(context, registrar, counts),
      counts.failed > 0 && failures(context, counts.failed),
      section(t.doi.rules, editorForm(context, rulesEditor(registrar))),
    ],
  };
}
