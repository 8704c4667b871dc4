import { css, type CSSResult, html, type TemplateResult } from 'lit';

export function brand(name = 'Kepler'): TemplateResult {
  return html`<p class="brand">
    <img src="${import.meta.env.BASE_URL}icon.svg" alt="" width="30" height="30" />
    <span class=${name.length > 16 ? 'long' : ''} dir="auto">${name}</span>
  </p>`;
}

export const brandStyles: CSSResult = css`
  .brand {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    min-width: 0;
    font: 600 1.35rem/1.2 var(--serif);
  }
  .brand span {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
  .brand .long {
    font-size: 1.05rem;
  }
`;
