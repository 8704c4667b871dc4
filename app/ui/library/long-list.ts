import { flow } from '@lit-labs/virtualizer/layouts/flow.js';
import { virtualize } from '@lit-labs/virtualizer/virtualize.js';
import { css, type CSSResult, html, type TemplateResult } from 'lit';

/** Up to here every row is in the page, where the browser's own Find sees it. */
const SHORT = 100;

/** A list of any length. Of a long one, only the rows near the window are in the page. */
export function longList<T>(items: T[], row: (item: T) => TemplateResult): TemplateResult {
  const renderItem = (item: T, index: number): TemplateResult =>
    html`<li aria-posinset=${index + 1} aria-setsize=${items.length}>${row(item)}</li>`;
  return items.length <= SHORT
    ? html`<ul class="long-list">
        ${items.map(renderItem)}
      </ul>`
    : html`<ul class="long-list">
        ${virtualize({ items, renderItem, layout: flow() })}
      </ul>`;
}

export const longListStyles: CSSResult = css`
  .long-list > li {
    display: flex;
    align-items: baseline;
    gap: 0.85rem;
    width: 100%;
    padding: 0.85rem 0.25rem;
    border-bottom: 1px solid var(--rule);
  }
  .long-list input {
    position: relative;
    top: 0.15rem;
    flex: none;
    width: 1.1rem;
    height: 1.1rem;
    margin: 0;
  }
`;
