import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { RequestContext } from '../../web/context.ts';
import { parametersOf, type SearchState } from './state.ts';

/** More Chinese than this would make a URL that servers refuse. */
const MAX_TYPED = 1000;

/** Lets a form change one part of a search and keep the rest. */
export function hiddenFields(state: SearchState): Fragment {
  return parametersOf(state).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`,
  );
}

/** With a state, it stands above that search's results, and typing changes them in place. */
export function searchBox({ t }: RequestContext, state?: SearchState): Markup {
  return html`<kepler-search
    ${state && 'results'}
    offline="${t.trouble.offline}"
    failed="${t.trouble.searchFailed}"
    hint="${t.trouble.offlineHint}"
    retry="${t.trouble.retry}"
  >
    <form role="search" action="/search">
      <input
        type="search"
        name="q"
        value="${state?.text}"
        aria-label="${t.search.action}"
        placeholder="${t.search.placeholder}"
        autocomplete="off"
        maxlength="${MAX_TYPED}"
      />
      <span id="kept-filters" hidden>${state && hiddenFields({ ...state, text: '' })}</span>
      <button class="primary">${t.search.action}</button>
    </form>
  </kepler-search>`;
}
