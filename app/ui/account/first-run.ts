import { localized, msg } from '@lit/localize';
import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { brand, brandStyles } from '../shell/brand.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import './backup-picker.ts';
import './contact-form.ts';
import './key-picker.ts';

@customElement('first-run')
@localized()
export class FirstRun extends ArchiveletElement {
  override render(): TemplateResult {
    return html`
      <div class="stack wide">
        ${brand(this.archivelet.store.profile.name)}
        <div class="stack">
          <h1>${msg('Publish your papers from this browser')}</h1>
          <p class="lead muted">
            ${msg('An archivelet is a small archive of your own. Your papers stay with you, and readers find them in your community’s portal as soon as you publish.')}
          </p>
          <p class="lead muted">${msg('There is no password, and nobody to wait for.')}</p>
        </div>
      </div>
      <div class="stack wide">
        <contact-form .archivelet=${this.archivelet}></contact-form>
        <section class="stack">
          <div class="stack tight">
            <h2>${msg('Been here before?')}</h2>
            <p class="small muted">
              ${msg('Choose the backup or the key file that you saved, and your papers come back.')}
            </p>
          </div>
          <backup-picker .archivelet=${this.archivelet}></backup-picker>
          <key-picker .archivelet=${this.archivelet}></key-picker>
        </section>
      </div>
    `;
  }

  static override styles = [
    baseStyles,
    brandStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr));
        gap: 2rem 4.5rem;
        padding-top: clamp(0rem, 14vw - 4rem, 14vh);
      }
      h1 {
        font-size: clamp(2rem, 1.4rem + 2.4vw, 2.9rem);
        line-height: 1.12;
      }
      h2 {
        font-size: 1.05rem;
      }
      .lead {
        font: 1.15rem/1.55 var(--serif);
      }
      contact-form {
        padding: clamp(1.1rem, 4vw, 1.75rem);
        border: 1px solid var(--rule);
        border-radius: 10px;
        background: var(--surface);
      }
      section {
        padding-inline: clamp(1.1rem, 4vw, 1.75rem);
      }
    `,
  ];
}
