import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { hrefOf } from '../state/navigation.ts';

/** For an address whose draft or record is not here. */
export function absentView(
  heading: string,
  explanation: string,
  more?: TemplateResult,
): TemplateResult {
  return html`<div class="stack">
    <h1>${heading}</h1>
    <p class="muted">${explanation}</p>
    ${more}
    <p><a href=${hrefOf({ view: 'library' })}>${msg('See all your records')}</a></p>
  </div>`;
}
