import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { termsOf } from '../../search/terms.ts';
import { UNSPACED } from '../../search/words.ts';
import type { Visit } from '../visit.ts';
import { shortened } from '../wording/formats.ts';
import { chosenFilters } from './filters.ts';
import { isFiltered, searchPath, type SearchState, unfiltered } from './state.ts';

/** Each costs a search. */
const MAX_TRIED = 6;
const MAX_OFFERED = 4;

/** Searches that ask for less: without quotes and prefixes, and then without one word each. */
function looserTexts(text: string): string[] {
  const words = termsOf(text)
    .filter(({ field }) => field !== 'details')
    .flatMap((term) => (UNSPACED.test(term.words.join('')) ? term.words.join('') : term.words));
  const [only = ''] = words;
  // A lone word is most often wrong near its end, and a beginning matches whatever follows it.
  const fewer =
    words.length > 1
      ? words.map((_, place) => words.toSpliced(place, 1).join(' ')).toReversed()
      : [2, 4].map((cut) => only.slice(0, -cut)).filter(({ length }) => length >= 4);
  return [words.join(' '), ...fewer].filter((each) => each && each !== text).slice(0, MAX_TRIED);
}

export async function noHits(visit: Visit, state: SearchState): Promise<Markup> {
  const { t, search } = visit;
  const candidates = looserTexts(state.text).map((text) => ({
    label: text,
    next: { ...state, text },
  }));
  if (isFiltered(state))
    candidates.unshift({ label: t.noHits.unfiltered, next: unfiltered(state) });
  const tried = await Promise.all(
    candidates.map(async ({ label, next }) => {
      const { total } = await search.find({ ...next, limit: 0 });
      return (
        total > 0 &&
        html`<li>
          <a href="${searchPath(next)}">${label}</a> <span class="count">${t.records(total)}</span>
        </li>`
      );
    }),
  );
  const ways = tried.filter(Boolean).slice(0, MAX_OFFERED);
  return html`<section class="message">
    <h1 data-outcome>${t.noHits.heading(shortened(state.text.trim(), 120))}</h1>
    ${chosenFilters(visit, state)}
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
      <a class="button" href="/search/advanced">${t.advanced.heading}</a>
    </div>
  </section>`;
}
