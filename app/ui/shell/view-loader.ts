import { msg } from '@lit/localize';
import { html, type ReactiveElement, type TemplateResult } from 'lit';
import { absentView } from '../blocks/absent-view.ts';

/** Fetches the code of every view but the library, and stands in for such a view until it is here. */
export class ViewLoader {
  readonly #shell: ReactiveElement;
  #state: 'unasked' | 'loading' | 'loaded' | 'failed' = 'unasked';

  constructor(shell: ReactiveElement) {
    this.#shell = shell;
  }

  load(): void {
    if (this.#state !== 'unasked') return;
    this.#state = 'loading';
    void import('./later-views.ts')
      .then(
        () => (this.#state = 'loaded'),
        () => (this.#state = 'failed'),
      )
      .then(() => this.#shell.requestUpdate());
  }

  /** Nothing once the views are here. */
  standIn(): TemplateResult | undefined {
    this.load();
    if (this.#state === 'loaded') return undefined;
    if (this.#state === 'loading') return html`<p class="reading muted">${msg('Opening…')}</p>`;
    // A browser remembers a failed import for as long as the page lives.
    return absentView(
      msg('This part of Kepler has not arrived'),
      msg('The connection broke while it was on its way. Your work is kept in this browser.'),
      html`<p><button @click=${() => location.reload()}>${msg('Try again')}</button></p>`,
    );
  }
}
