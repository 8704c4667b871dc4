import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatSize } from '../wording/formats.ts';

const NEARLY_FULL = 0.9;

/** How much room the archivelet takes, and whether the browser has promised to keep it. */
@customElement('storage-use')
@localized()
export class StorageUse extends ArchiveletElement {
  @state() private storage: { usage: number; quota: number; persisted: boolean } | undefined;
  @state() private declined = false;

  override connectedCallback(): void {
    super.connectedCallback();
    const measure = (): void => void this.#measure();
    this.archivelet.store.addEventListener('change', measure, this.whileConnected);
    measure();
  }

  override render(): TemplateResult | typeof nothing {
    if (!this.storage) return nothing;
    const { usage, quota, persisted } = this.storage;
    return html`<div class="stack">
      <div class="stack tight">
        <p id="use">
          ${msg(str`${formatSize(usage)} used, of the ${formatSize(quota)} that this browser allows`)}
        </p>
        <meter
          aria-labelledby="use"
          value=${usage}
          max=${quota}
          high=${quota * NEARLY_FULL}
        ></meter>
      </div>
      <div class="row">
        ${persisted ? nothing : html`<button @click=${() => this.#ask()}>${msg('Ask the browser to keep it')}</button>`}
        <span role="status" class="badge ${persisted ? 'good' : 'caution'}"
          >${this.#promise(persisted)}</span
        >
      </div>
    </div>`;
  }

  #promise(persisted: boolean): string {
    if (persisted) return msg('The browser keeps this until you clear it');
    return this.declined
      ? msg('The browser declined. It is more likely to agree once Kepler is installed.')
      : msg('The browser may clear this when it needs room');
  }

  async #measure(): Promise<void> {
    const { storage } = navigator;
    const [{ usage = 0, quota = 0 }, persisted] = await Promise.all([
      storage.estimate(),
      storage.persisted(),
    ]);
    this.storage = { usage, quota, persisted };
  }

  async #ask(): Promise<void> {
    this.declined = !(await navigator.storage.persist());
    await this.#measure();
  }

  static override styles = [
    baseStyles,
    css`
      meter {
        width: 100%;
      }
    `,
  ];
}
