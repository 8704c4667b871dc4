import { doiUrl } from '../../../core/identifiers.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { isListed } from '../../catalogue/record.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import type { DoiRow } from '../../doi/dois.ts';
import type { Registrar } from '../../doi/registrar.ts';
import { section } from '../../web/blocks.ts';
import { confirmed, post } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import { adminRecordPath } from '../page/moderated.ts';
import { DOIS_PATH, faultText } from '../page/doi-state.ts';

function assigned({ t, records, mayOpen }: AdminContext, row: DoiRow): Fragment {
  const { key, doi, stage, wanted, sent, fault } = row;
  const settled = isListed(records.byKey(key)) ? t.doi.isFindable : t.doi.isHidden;
  const behind = wanted !== sent;
  return [
    html`<p>
      ${stage === 'registered' ? html`<a href="${doiUrl(doi)}">${doi}</a>` : doi}
      <span class="muted">${behind ? t.doi.isWaiting : settled}</span>
    </p>`,
    behind &&
      fault !== null &&
      html`<p class="notice bad">
        ${faultText(t, row)}
        ${mayOpen(DOIS_PATH) && html`<a href="${DOIS_PATH}">${t.doi.failures}</a>`}
      </p>`,
  ];
}

function unassigned(context: AdminContext, { planner }: Registrar, key: string): Fragment {
  const { t, records } = context;
  const record = records.byKey(key);
  if (!isListed(record)) return html`<p>${t.doi.notListed}</p>`;
  if (!planner.canHave(record)) return html`<p>${t.doi.hasOwn}</p>`;
  if (!context.mayOpen(DOIS_PATH)) return false;
  const form = post(context, `${adminRecordPath(key)}/doi`, [
    html`<p>${t.doi.registerHint(planner.reservedFor(record))}</p>
      <button class="primary">${t.doi.register}</button>`,
  ]);
  return confirmed(t.admin.opens(t.doi.register), form);
}

/** On the page of a record of the community's own, where an account is set. */
export function doiSection(context: AdminContext, { key, submission }: ModeratedRecord): Fragment {
  const { t, registrar, dois } = context;
  if (!registrar || !submission) return false;
  const row = dois.find(key);
  const state = row ? assigned(context, row) : unassigned(context, registrar, key);
  return state && section(t.field('doi'), state);
}
