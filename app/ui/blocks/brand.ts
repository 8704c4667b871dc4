import { css, type CSSResult, html, type TemplateResult } from 'lit';
import { logoPath } from '../../../core/addresses.ts';

const ICON = `${import.meta.env.BASE_URL}icon.svg`;

/** With no network, the logo comes from the browser's cache. Where that has lost it, ours stands in. */
function showIcon({ target }: { target: HTMLImageElement }): void {
  if (target.getAttribute('src') !== ICON) target.src = ICON;
}

/** `logo` is the hash of the community's logo, if it has one. */
export function brand(name = 'Kepler', logo?: string): TemplateResult {
  return html`<p class="brand">
    <img src=${logo ? logoPath(logo) : ICON} alt="" height="30" @error=${showIcon} />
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
  .brand img {
    flex: none;
    min-width: 30px;
    max-width: 5rem;
    object-fit: contain;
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
