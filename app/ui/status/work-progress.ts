import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { formatCount } from '../wording/formats.ts';

export interface Progress {
  done: number;
  total: number;
}

export function workProgress({ done, total }: Progress): TemplateResult {
  return html`<div class="notice stack tight">
    <p id="work">${msg(str`Storing: ${formatCount(done)} of ${formatCount(total)}`)}</p>
    <progress aria-labelledby="work" max=${total} value=${done}></progress>
  </div>`;
}
