import { html, nothing, type TemplateResult } from 'lit';

/** The bar runs free once `share` is 1, since the browser does not say how far its writing is. */
export function backupProgress(
  label: string,
  share: number | undefined,
): TemplateResult | typeof nothing {
  if (share === undefined) return nothing;
  return html`<div class="stack tight">
    <p id="working" class="small muted" role="status">${label}</p>
    <progress aria-labelledby="working" value=${share < 1 ? share : nothing}></progress>
  </div>`;
}
