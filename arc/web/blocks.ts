import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import type { Messages } from '../messages/en.ts';

export function pageHeading(title: string, hint?: Fragment): Markup {
  return html`<header class="page-title">
    <h1>${title}</h1>
    ${hint && html`<p class="muted">${hint}</p>`}
  </header>`;
}

export function section(heading: string, ...content: Fragment[]): Markup {
  return html`<section>
    <h2>${heading}</h2>
    ${content}
  </section>`;
}

export function empty(heading: string, text: Fragment): Markup {
  return html`<div class="empty">
    <p><strong>${heading}</strong></p>
    <p>${text}</p>
  </div>`;
}

export function badge(tone: 'good' | 'caution' | 'bad' | '', text: Fragment): Markup {
  return html`<span class="badge ${tone}"><span>${text}</span></span>`;
}

/** Empty values are left out. */
export function details(rows: Record<string, Fragment>): Markup {
  return html`<dl class="details">
    ${Object.entries(rows).map(
      ([label, value]) =>
        value &&
        html`<dt>${label}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

/** On a phone each row becomes a block, with the headings beside the cells. */
export function table(headings: string[], rows: Fragment[][]): Markup {
  const row = ([first, ...others]: Fragment[]): Markup =>
    html`<tr>
      <th scope="row">${first}</th>
      ${others.map((cell, index) => html`<td data-label="${headings[index + 1]}">${cell}</td>`)}
    </tr>`;
  return html`<table class="list">
    <thead>
      <tr>
        ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(row)}
    </tbody>
  </table>`;
}

export function tabs(
  label: string,
  links: [path: string, text: string][],
  current: string,
): Markup {
  return html`<nav class="tabs" aria-label="${label}">
    ${links.map(
      ([path, text]) =>
        html`<a href="${path}" aria-current="${String(path === current)}">${text}</a>`,
    )}
  </nav>`;
}

/** The script adds the button, which would do nothing without it. */
export function copyable({ record }: Messages, text: string): Markup {
  return html`<span class="copyable"
    ><code>${text}</code><kepler-copy label="${record.copy}" done="${record.copied}"></kepler-copy
  ></span>`;
}
