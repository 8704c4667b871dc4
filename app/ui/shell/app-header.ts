import { localized, msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Memo } from '../../../core/archivelet/memo.ts';
import { hasUsage } from '../../../core/archivelet/usage.ts';
import { filePicker } from '../forms/file-picker.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { hrefOf } from '../state/navigation.ts';
import { baseStyles } from '../styles.ts';
import { brand, brandStyles } from '../blocks/brand.ts';
import { languageSwitch } from '../blocks/language-switch.ts';

@customElement('app-header')
@localized()
export class AppHeader extends ArchiveletElement {
  readonly #hasUsage = new Memo<boolean>();

  override render(): TemplateResult {
    const { store, intake, installation, community } = this.archivelet;
    const isUsed = this.#hasUsage.of([store.editions.receipts, store.memberships.length], () =>
      hasUsage(store),
    );
    return html`<header>
      ${brand(store.profile.name, store.home?.origin === store.origin ? store.about?.logo : undefined)}
      ${filePicker({ label: msg('Add files'), multiple: true, look: 'primary', onFiles: (files) => intake.add(files) })}
      <nav>
        ${this.#link('library', msg('Library'))}
        ${isUsed ? this.#link('usage', msg('Usage')) : nothing}
        ${this.#link('settings', msg('Settings'))}
        <a href="${community}/" target="_blank"
          >${msg('Portal')}<span aria-hidden="true"> ↗</span></a
        >
        ${languageSwitch(this.archivelet)}
        ${installation.offered ? html`<button class="quiet" @click=${() => installation.install()}>${msg('Install')}</button>` : nothing}
      </nav>
    </header>`;
  }

  #link(view: 'library' | 'usage' | 'settings', label: string): TemplateResult {
    const current = this.archivelet.navigation.route.view === view;
    return html`<a href=${hrefOf({ view })} aria-current=${current ? 'page' : 'false'}
      >${label}</a
    >`;
  }

  static override styles = [
    baseStyles,
    brandStyles,
    css`
      header {
        display: grid;
        grid-template-columns: 1fr auto;
        align-items: center;
        gap: 0.6rem;
        padding: 0.75rem var(--gutter) 0.5rem;
        border-bottom: 1px solid var(--rule);
      }
      nav {
        display: flex;
        flex-wrap: wrap;
        grid-column: 1 / -1;
        gap: 0.15rem;
      }
      nav a {
        padding: 0.4rem 0.75rem;
        border-radius: var(--radius);
        color: var(--muted);
        text-decoration: none;
      }
      nav .quiet {
        justify-content: start;
        min-height: 0;
        padding: 0.4rem 0.75rem;
        border: 0;
        font: inherit;
      }
      nav a:hover {
        color: var(--ink);
      }
      nav a[aria-current='page'] {
        background: var(--accent-wash);
        color: var(--accent);
        font-weight: 600;
      }
      @media (width >= 56rem) and (height >= 30rem) {
        header {
          grid-template-columns: 1fr;
          gap: 1.25rem;
          padding: 1.75rem 1.5rem 1rem;
          border: 0;
        }
        nav {
          flex-direction: column;
        }
      }
    `,
  ];
}
