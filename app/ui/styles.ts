import { css, type CSSResultGroup, unsafeCSS } from 'lit';
import controls from '../../core/design/controls.css?inline';

/** What every shadow root of the app starts from. */
export const baseStyles: CSSResultGroup = [
  unsafeCSS(controls),
  css`
    :host {
      display: block;
      overflow-wrap: break-word;
    }
    h1 {
      font-size: clamp(1.65rem, 1.3rem + 1.4vw, 2.15rem);
    }
    h2 {
      font-size: 1.25rem;
    }
    p,
    ul,
    ol,
    dl,
    dd {
      margin: 0;
    }
    ul,
    ol {
      padding: 0;
      list-style: none;
    }
    [tabindex='-1']:focus {
      outline: none;
    }
    progress {
      display: block;
      width: 100%;
      height: 0.5rem;
      accent-color: var(--accent);
    }
    .stack {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: var(--gap, 1rem);
      align-content: start;
    }
    .stack > * {
      --gap: 1rem;
    }
    .stack.wide {
      --gap: 2.25rem;
    }
    .stack.tight {
      --gap: 0.35rem;
    }
    .row {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0.5rem 0.75rem;
    }
    .small {
      font-size: 0.875rem;
    }
    .ruled {
      padding-bottom: 0.5rem;
      border-bottom: 1px solid var(--rule);
    }
    .quiet {
      border-color: transparent;
      background: none;
      color: var(--accent);
      padding-inline: 0.6rem;
    }
    .compact {
      min-height: 2rem;
      padding-block: 0.2rem;
      font-size: 0.875rem;
    }
    .notice {
      font-size: 0.9375rem;
    }
    .notice.row > :first-child {
      flex: 1 1 18rem;
      min-width: 0;
    }
    .picker {
      position: relative;
    }
    .picker:has(:focus-visible) {
      outline: 2px solid var(--accent);
      outline-offset: 2px;
    }
    .picker input {
      position: absolute;
      inset: 0;
      width: 100%;
      min-height: 0;
      opacity: 0;
      cursor: pointer;
      font-size: 0;
    }
  `,
];
