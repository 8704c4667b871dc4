import { localized } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { hrefOf } from '../state/navigation.ts';
import { nameOf } from '../wording/community-names.ts';
import { describeStanding, SafetyCache } from './standing.ts';
import { communityStyles } from './styles.ts';

/** For the status panel: how each of several communities stands. */
@customElement('community-summary')
@localized()
export class CommunitySummary extends ArchiveletElement {
  readonly #safeties = new SafetyCache();

  override render(): TemplateResult | typeof nothing {
    const { store } = this.archivelet;
    if (store.memberships.length < 2) return nothing;
    return html`<ul>
      ${store.memberships.map((membership) => {
        const { id } = membership;
        const { tone, label } = describeStanding(this.archivelet, id, this.#safeties.in(store, id));
        return html`<li>
          <a href=${hrefOf({ view: 'settings' })}>${nameOf(store, membership)}</a>
          <span class="badge ${tone}">${label}</span>
        </li>`;
      })}
    </ul>`;
  }

  static override styles = [
    communityStyles,
    css`
      ul {
        margin-top: 0.5rem;
        padding-top: 0.35rem;
        border-top: 1px solid var(--rule);
        font-size: 0.8125rem;
      }
      li {
        display: flex;
        flex-wrap: wrap;
        align-items: baseline;
        justify-content: space-between;
        column-gap: 0.75rem;
      }
      a {
        overflow: hidden;
        color: inherit;
        line-height: 1.5rem;
        text-decoration: none;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .badge {
        font-size: inherit;
      }
      @media (width >= 56rem) and (height >= 30rem) {
        li {
          display: grid;
        }
      }
    `,
  ];
}
