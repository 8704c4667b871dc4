import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { RequestContext } from '../../web/context.ts';
import type { Results } from '../query/results.ts';
import { searchPath, type SearchState } from '../query/state.ts';
import { LIST_FORMATS, MOST_EXPORTED } from './formats.ts';
import { unapiIds } from './unapi.ts';

/** The ways to take a result list away: as a file, or into Zotero. */
export function exportLinks({ t }: RequestContext, state: SearchState, results: Results): Markup {
  const { total, hits } = results;
  const links = LIST_FORMATS.map(
    ({ extension, label }) =>
      html`<a href="${searchPath(state, `/search.${extension}`)}" rel="nofollow">${label}</a>`,
  );
  const offer =
    total > MOST_EXPORTED ? t.search.exportFirst(MOST_EXPORTED) : t.search.export(total);
  return html`<p class="exports"><span class="muted">${offer}</span> <span>${links}</span></p>
    ${unapiIds(hits)}`;
}
