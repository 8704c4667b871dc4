import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import {
  acceptCorrections,
  correctionsIn,
  declineCorrections,
  type CommunityCorrection,
  withOffered,
} from '../../../core/archivelet/corrections.ts';
import { ownIdOf } from '../../../core/archivelet/field-change.ts';
import type { Membership, StoredRecord } from '../../../core/archivelet/tables.ts';
import type { Profile } from '../../../core/community.ts';
import type { Version } from '../../../core/record.ts';
import { clashValue } from '../wording/clash-values.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatList } from '../wording/formats.ts';
import { labelOf } from '../wording/problems.ts';
import { nameOf, plainName } from '../wording/community-names.ts';

function comparison(
  own: Version,
  offered: CommunityCorrection[],
  profile: Profile,
): TemplateResult[] {
  const theirs = { ...own, metadata: withOffered(own.metadata, offered) };
  return offered.map(({ field }) => {
    const path = `metadata.${field}`;
    return html`<div class="corrected-field">
      <p><strong>${labelOf(path, profile) ?? ownIdOf(field)}</strong></p>
      <span class="small muted">${msg('Yours')}</span> ${clashValue(path, own, theirs)}
      <span class="small muted">${msg('Corrected')}</span> ${clashValue(path, theirs, own)}
    </div>`;
  });
}

/** What a community's staff have corrected in a record, and the author's choice about it. */
export function correctionNotice(
  archivelet: Archivelet,
  record: StoredRecord,
  membership: Membership,
): TemplateResult | typeof nothing {
  const { store } = archivelet;
  const offered = correctionsIn(store, record, membership.id);
  if (offered.length === 0 || record.item.withdrawn) return nothing;
  const [name, ids] = [nameOf(store, membership), offered.map(({ id }) => id)];
  const makers = formatList([
    ...new Set(offered.map(({ maker }) => plainName(maker) || msg('The administrator'))),
  ]);
  const notes = [...new Set(offered.map(({ note }) => note))].filter(Boolean);
  const accept = (): Promise<boolean> =>
    archivelet.writePublicly(() => acceptCorrections(store, record.id, membership.id, ids));
  const decline = (): Promise<boolean> => archivelet.write(() => declineCorrections(store, ids));
  const changes = html`${notes.map((note) => html`<p dir="auto">${msg(str`Reason: ${note}`)}</p>`)}
  ${comparison(record.item.content, offered, store.profileOf(membership.id))}`;
  const acceptButton = html`<button class="compact" ?disabled=${store.recovering} @click=${accept}>
    ${msg('Accept the correction')}
  </button>`;
  const heading = msg(str`${makers} corrected this description in ${name}.`);
  if (offered.every(({ declined }) => declined)) {
    return html`<details class="declined">
      <summary class="small muted">
        ${msg(str`Readers of ${name} see a correction that you declined.`)}
      </summary>
      <div class="notice stack">
        <p>${heading}</p>
        ${changes}
        <div class="row">${acceptButton}</div>
      </div>
    </details>`;
  }
  return html`<div class="notice caution stack">
    <p><strong>${heading}</strong></p>
    ${changes}
    <p>
      ${msg('Readers there see the correction. If you accept it, it becomes your description in all your communities. If you decline, it stays there alone, until you edit that field.')}
    </p>
    <div class="row">
      ${acceptButton}
      <button class="compact" @click=${decline}>${msg('Decline')}</button>
    </div>
  </div>`;
}

export const correctionStyles = css`
  .corrected-field {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.2rem 1rem;
  }
  .corrected-field > :first-child {
    grid-column: 1 / -1;
  }
  .corrected-field .value {
    margin: 0;
    white-space: pre-line;
  }
  .corrected-field ul.value {
    padding: 0;
    list-style: none;
    white-space: normal;
  }
  .corrected-field .value li {
    padding: 0;
    border: 0;
  }
  .corrected-field mark {
    background: var(--surface);
    color: inherit;
    font-weight: 600;
  }
  .declined summary {
    padding-block: 0.25rem;
    cursor: pointer;
  }
`;
