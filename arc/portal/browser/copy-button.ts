import { html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

const CONFIRMATION_MS = 2000;

/** Copies the text of the element that `source` names. Where it cannot, there is no button. */
@customElement('kepler-copy')
export class CopyButton extends LitElement {
  @property() source = '';
  @property() label = '';
  @property() done = '';
  @state() private copied = false;

  override render(): unknown {
    if (!('clipboard' in navigator)) return nothing;
    return html`<button aria-live="polite" @click=${() => this.#copy()}>
      ${this.copied ? this.done : this.label}
    </button>`;
  }

  async #copy(): Promise<void> {
    await navigator.clipboard.writeText(document.getElementById(this.source)?.textContent ?? '');
    this.copied = true;
    setTimeout(() => (this.copied = false), CONFIRMATION_MS);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}
