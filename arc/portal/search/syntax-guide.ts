import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Messages } from '../../messages/en.ts';

const EXAMPLES: Record<keyof Messages['advanced']['examples'], string[]> = {
  and: ['tides AND moons'],
  or: ['comet OR asteroid'],
  not: ['orbits NOT comet', 'orbits -comet'],
  brackets: ['(comet OR asteroid) orbits'],
  stem: ['ellip*'],
  phrase: ['"planetary motion"'],
  field: ['title:orbits', 'abstract:orbits', 'subject:astronomy'],
  author: ['author:"Emmy Noether"'],
  year: ['year:2020', 'year:2015-2020'],
  doi: ['10.1000/182'],
};

export function syntaxGuide({ advanced }: Messages): Markup {
  const rows = (Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map(
    (name) =>
      html`<div>
        <dt>${EXAMPLES[name].map((example) => html`<code>${example}</code> `)}</dt>
        <dd>${advanced.examples[name]}</dd>
      </div>`,
  );
  return html`<details class="syntax">
    <summary>${advanced.tips}</summary>
    <dl>${rows}</dl>
  </details>`;
}
