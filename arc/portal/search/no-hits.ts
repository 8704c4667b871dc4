import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { parseQuery } from '../../search/syntax/parser.ts';
import { positiveLeaves, spellingOf } from '../../search/syntax/tree.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { chosenFilters } from './chosen-filters.ts';
import { isFiltered, searchPath, type SearchState, unfiltered } from '../query/state.ts';

/** Searches that ask for less: without quotes, fields and operators, and then with a shorter word. */
function looserTexts(text: string): string[] {
  const { free, fixed } = parseQuery(text);
  const words = [...free, ...fixed.flatMap((node) => positiveLeaves(node))]
    .map(spellingOf)
    .filter(Boolean);
  const [only = ''] = words;
  // A lone word is most often wrong near its end, and a beginning matches whatever follows it.
  const beginnings = [2, 4].map((cut) => only.slice(0, -cut)).filter(({ length }) => length >= 4);
  return [words.join(' '), ...(words.length === 1 ? beginnings.map((each) => `${each}*`) : [])];
}

export async function noHits(context: RequestContext, state: SearchState): Promise<Markup> {
  const { t, search } = context;
  const candidates = looserTexts(state.text)
    .filter((text) => text && (text !== state.text.trim() || state.match))
    .map((text) => ({ label: text, next: { ...state, text, match: undefined } as SearchState }));
  if (isFiltered(state))
    candidates.unshift({ label: t.noHits.unfiltered, next: unfiltered(state) });
  const tried = await Promise.all(
    candidates.map(async ({ label, next }) => {
      const { total } = await search.find({ ...next, limit: 0 }, context.asker);
      return (
        total > 0 &&
        html`<li>
          <a href="${searchPath(next)}">${label}</a> <span class="count">${t.records(total)}</span>
        </li>`
      );
    }),
  );
  const ways = tried.filter(Boolean);
  return html`<section class="message">
    <h1 data-outcome>${t.noHits.heading(shortened(state.text.trim(), 120))}</h1>
    ${chosenFilters(context, state)}
    <p>${t.noHits.hint}</p>
    ${
      ways.length > 0 &&
      html`<p>${t.noHits.instead}</p>
        <ul class="ways card">
          ${ways}
        </ul>`
    }
    <div class="actions">
      <a class="button" href="/search">${t.noHits.browse}</a>
      <a class="button" href="${searchPath(state, '/search/advanced')}">${t.advanced.heading}</a>
      <a class="button" href="${searchPath(state, '/feed')}">${t.site.feed}</a>
    </div>
  </section>`;
}
