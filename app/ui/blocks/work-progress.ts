import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Progress } from '../state/batches.ts';
import { formatCount } from '../wording/formats.ts';

export function workProgress({ done, total }: Progress): TemplateResult {
  return html`<div class="notice stack tight">
    <p id="work">${msg(str`Storing: ${formatCount(done)} of ${formatCount(total)}`)}</p>
    <progress aria-labelledby="work" max=${total} value=${done}></progress>
  </div>`;
}
