import { localized, msg, str } from '@lit/localize';
import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { brand, brandStyles } from '../blocks/brand.ts';
import { baseStyles } from '../styles.ts';
import { formatList } from '../wording/formats.ts';
import type { Obstacle } from './obstacle.ts';

function describe(obstacle: Obstacle): [heading: string, ...paragraphs: string[]] {
  switch (obstacle.kind) {
    case 'plain-http':
      return [
        msg('This page needs a secure address'),
        msg(
          'Kepler keeps your papers in this browser, and browsers allow that only at an address that starts with https://.',
        ),
        msg(
          'Ask whoever runs this server for its secure address. If you run it yourself, put it behind HTTPS, or open it as localhost on the same computer.',
        ),
      ];
    case 'old-browser':
      return [
        msg('This browser cannot run Kepler'),
        msg(
          'Please open this address in a current version of Chrome, Edge, Firefox or Safari, and not in a private window.',
        ),
        msg(str`This browser lacks ${formatList(obstacle.lacks)}.`),
      ];
    case 'newer-release':
      return [
        msg('Your papers need a newer Kepler'),
        msg(
          'A newer release of Kepler has stored your papers in this browser, and this older one cannot read them. Nothing has been changed or lost.',
        ),
        msg('Reload the page. If this message stays, ask whoever runs this server to update it.'),
      ];
    case 'older-tab':
      return [
        msg('Waiting for your other Kepler tabs'),
        msg(
          'Another tab or window still runs the previous release, and may hold work that is not stored yet. This page goes on by itself once that is done.',
        ),
        msg('If it does not, go there and finish or cancel the import, or close that tab.'),
      ];
    case 'storage':
      return [
        msg('Kepler cannot open this browser’s storage'),
        msg(
          'Check that this site may store data and that the disk is not full, then reload the page.',
        ),
        msg(str`The browser said: ${obstacle.detail}`),
      ];
  }
}

/** Stands in for the app where it cannot start. */
@customElement('obstacle-page')
@localized()
export class ObstaclePage extends LitElement {
  @property({ attribute: false }) obstacle!: Obstacle;
  /** The community's origin, if it is not this page's. */
  @property({ attribute: false }) address: string | undefined;

  override render(): TemplateResult {
    const [heading, ...paragraphs] = describe(this.obstacle);
    return html`<main class="stack wide">
      ${brand()}
      <div class="stack">
        <h1>${heading}</h1>
        ${paragraphs.map((text) => html`<p>${text}</p>`)}
      </div>
      <div class="row">${this.#wayOut()}</div>
    </main>`;
  }

  #wayOut(): TemplateResult | typeof nothing {
    const { kind } = this.obstacle;
    if (kind === 'newer-release' || kind === 'storage') {
      return html`<button class="primary" @click=${() => location.reload()}>
        ${msg('Reload')}
      </button>`;
    }
    if (kind !== 'plain-http' || !this.address) return nothing;
    const url = `${this.address}/app/`;
    return html`<a class="button primary" href=${url}>${msg(str`Go to ${url}`)}</a>`;
  }

  static override styles = [
    baseStyles,
    brandStyles,
    css`
      main {
        max-width: 38rem;
        margin-inline: auto;
        padding: 14vh var(--gutter) 3rem;
      }
    `,
  ];
}
