import { DOCUMENT_TYPES } from '../../core/vocabulary.ts';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import { recordPath } from '../catalogue/keys.ts';
import type { Found } from '../search/search.ts';
import { live } from './availability.ts';
import type { Page } from './layout.ts';
import type { Listing } from './listing.ts';

export const PAGE_SIZE = 20;
const CREATORS_SHOWN = 8;

export interface Results extends Omit<Found, 'entries'> {
  text: string;
  page: number;
  hits: Listing[];
}

function hit(listing: Listing): Markup {
  const { title, creators, abstract, date, type, venue } = listing.metadata;
  const names = creators.slice(0, CREATORS_SHOWN).map(({ name }) => name);
  const facts = [DOCUMENT_TYPES[type].label, venue, date].filter(Boolean);
  return html`<li>
    <p class="kicker">${facts.join(' · ')}</p>
    <h2><a href="${recordPath(listing.key)}">${title || 'Untitled'}</a></h2>
    <p>${names.join('; ')}${creators.length > CREATORS_SHOWN && ' et al.'}</p>
    ${abstract && html`<p class="excerpt">${abstract.slice(0, 600)}</p>`}
    ${live('summary', listing)}
  </li>`;
}

function pager({ text, page, total }: Results): Fragment {
  const link = (to: number, rel: string, label: string): Markup => {
    const query = new URLSearchParams({ q: text, page: String(to) }).toString();
    return html`<a class="button" rel="${rel}" href="/search?${query}">${label}</a>`;
  };
  return (
    total > PAGE_SIZE &&
    html`<nav class="pager" aria-label="Pages">
      ${page > 1 && link(page - 1, 'prev', 'Previous')}
      ${page * PAGE_SIZE < total && link(page + 1, 'next', 'Next')}
    </nav>`
  );
}

function nothing(text: string): Markup {
  return text
    ? html`<section class="message">
        <h1>Nothing matches “${text}”</h1>
        <p>Every word has to match. Try fewer words, or <a href="/">see the latest papers</a>.</p>
      </section>`
    : html`<section class="message">
        <h1>This repository is waiting for its first paper</h1>
        <p>Publishing takes a name, an email address and a file.</p>
        <a class="button primary" href="/app/">Publish a paper</a>
      </section>`;
}

export function searchPage(results: Results): Page {
  const { text, total, hits } = results;
  const title = text ? `Results for “${text}”` : 'Latest papers';
  const body =
    total === 0
      ? nothing(text)
      : html`<div class="heading">
            <h1>${title}</h1>
            <p class="muted">${total.toLocaleString('en')} ${total === 1 ? 'record' : 'records'}</p>
          </div>
          <ol class="hits">
            ${hits.map(hit)}
          </ol>
          ${pager(results)}`;
  return { title, body, query: text };
}
