import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { NO_YEAR } from '../../search/facets/values.ts';
import { type Counts, MATCHES, SORTS } from '../../search/query.ts';
import { pageHeading } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { input, select, tick } from '../../web/form-fields.ts';
import { Form, type FormState } from '../../web/form.ts';
import { shortened } from '../../messages/formats.ts';
import type { Page } from '../frame.ts';
import { valueLabel } from './filters.ts';
import { LISTED_FACETS, type ListedFacet, parametersOf, type SearchState } from '../query/state.ts';
import { syntaxGuide } from './syntax-guide.ts';

const MENUS: ListedFacet[] = ['type', 'language', 'licence'];
/** More than there are languages with a code. */
const MAX_CHOICES = 10_000;

function filledWith(pairs: [name: string, value: string][]): FormState {
  const values: Record<string, string[]> = {};
  for (const [name, value] of pairs) (values[name] ??= []).push(value);
  return { form: new Form(values), mistakes: {} };
}

/** A menu shows one chosen value. Every other has a tick, so that none is kept unseen. */
function facetFields(
  context: RequestContext,
  filled: FormState,
  counts: Counts['facets'],
): { menus: Fragment; kept: Fragment[] } {
  const { advanced, search } = context.t;
  const offered = MENUS.filter((facet) => context.site.facets.includes(facet));
  const menus = offered.map((name) => {
    const options = counts[name].map(({ value }): [string, string] => [
      value,
      valueLabel(context, name, value),
    ]);
    return select(
      filled,
      { name, label: search.facets[name] },
      { '': advanced.any, ...Object.fromEntries(options) },
    );
  });
  const isInMenu = (facet: ListedFacet, chosen: string): boolean =>
    offered.includes(facet) &&
    chosen === filled.form.text(facet) &&
    counts[facet].some(({ value }) => value === chosen);
  const kept = LISTED_FACETS.flatMap((facet) =>
    filled.form
      .all(facet)
      .filter((value) => !isInMenu(facet, value))
      .map((value) => {
        const label = context.t.labelled(
          search.facets[facet],
          shortened(valueLabel(context, facet, value), 120),
        );
        return tick(filled, 'checkbox', [facet, value], label);
      }),
  );
  return { menus, kept };
}

export async function advancedPage(context: RequestContext, state: SearchState): Promise<Page> {
  const { t } = context;
  const { advanced, search } = t;
  const { facets } = await context.search.find(
    {
      text: '',
      limit: 0,
      facets: Object.fromEntries(MENUS.map((facet) => [facet, MAX_CHOICES])),
    },
    context.asker,
  );
  const filled = filledWith(parametersOf(state));
  const words = (name: 'q' | 'phrase' | 'titled' | 'by' | 'about'): Markup =>
    input(filled, { name, label: advanced[name] });
  const year = (name: 'from' | 'to'): Markup =>
    input(filled, {
      name,
      label: search[name],
      attributes: { inputmode: 'numeric', maxlength: 4 },
    });
  const matches = Object.fromEntries(MATCHES.map((match) => [match, advanced.matches[match]]));
  const sorts = Object.fromEntries(SORTS.map((sort) => [sort, search.sorts[sort]]));
  const { menus, kept } = facetFields(context, filled, facets);
  const body = html`<div class="advanced">
    ${pageHeading(advanced.heading)}
    <form action="/search">
      ${words('q')}
      <div class="halves">${(['phrase', 'titled', 'by', 'about'] as const).map(words)}</div>
      <div class="row">${year('from')} ${year('to')} ${menus}</div>
      <div class="ticks">
        ${tick(filled, 'checkbox', ['readable', '1'], search.readable)}
        ${tick(filled, 'checkbox', ['local', '1'], search.local)}
        ${tick(filled, 'checkbox', ['year', NO_YEAR], t.undated)}
      </div>
      ${
        kept.length > 0 &&
        html`<fieldset class="field">
          <legend>${advanced.kept}</legend>
          <div class="ticks">${kept}</div>
        </fieldset>`
      }
      <div class="halves">
        ${select(filled, { name: 'match', label: advanced.match }, matches)}
        ${select(filled, { name: 'sort', label: search.sortBy }, sorts)}
      </div>
      <div><button class="primary">${search.action}</button></div>
    </form>
    ${syntaxGuide(t)}
  </div>`;
  return { title: advanced.heading, body, search: false };
}
