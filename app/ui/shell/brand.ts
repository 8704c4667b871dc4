import { css, type CSSResult, html, type TemplateResult } from 'lit';

/** The content of an element of class `brand`. */
export function brand(): TemplateResult {
  return html`<img
      src="${import.meta.env.BASE_URL}icon.svg"
      alt=""
      width="30"
      height="30"
    />Kepler`;
}

export const brandStyles: CSSResult = css`
  .brand {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    font: 600 1.35rem var(--serif);
  }
`;
