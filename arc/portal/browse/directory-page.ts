import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Source } from '../../catalogue/sources.ts';
import { pageHeading, tabs } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { spokenName } from '../../messages/formats.ts';
import { initials, pagingLink } from '../../web/paging.ts';
import type { Page } from '../frame.ts';
import { sourcePath } from '../listing.ts';

const PAGE_SIZE = 48;

export const SOURCE_KINDS = ['archivelets', 'repositories'] as const;
type SourceKind = (typeof SOURCE_KINDS)[number];

export function monogram({ name }: { name: string }): Markup {
  const firsts = spokenName(name).match(/(?<!\S)[\p{L}\p{N}]/gu) ?? [];
  const letters = firsts.length > 1 ? [firsts[0], firsts.at(-1)] : firsts;
  return html`<span class="monogram" aria-hidden="true">${letters}</span>`;
}

function sourceList(context: RequestContext, sources: Source[]): Markup {
  const item = (source: Source): Markup =>
    html`<li>
      ${monogram(source)}
      <div>
        <a href="${sourcePath(source)}" dir="auto">${source.name}</a>
        <div class="standing">
          <p>${context.t.records(context.directory.recordCount(source.id))}</p>
        </div>
      </div>
    </li>`;
  return html`<ul class="sources">
    ${sources.map(item)}
  </ul>`;
}

export function directoryTabs({ t }: RequestContext, current: string): Markup {
  const sources = SOURCE_KINDS.map((kind): [string, string] => [`/${kind}`, t.browse[kind]]);
  return tabs(t.people.directories, [['/people', t.people.authors], ...sources], current);
}

export function directoryPage(context: RequestContext, kind: SourceKind): Page {
  const { t, parameters, directory } = context;
  const pathFrom = (from: Record<string, string>): string =>
    `/${kind}?${new URLSearchParams(from).toString()}`;
  const from = { name: parameters.get('name') ?? '', id: parameters.get('id') ?? '' };
  const sources = directory.sources(
    kind === 'archivelets' ? 'archivelet' : 'repository',
    from,
    PAGE_SIZE + 1,
  );
  const [next] = sources.splice(PAGE_SIZE);
  const body = html`${pageHeading(t.browse[kind], t.browse[`${kind}Hint`])}
    <div class="toolbar">${directoryTabs(context, `/${kind}`)}</div>
    ${(next ?? from.name) && initials(context, `/${kind}`)}
    ${sources.length > 0 ? sourceList(context, sources) : html`<p class="void">${t.browse.nothing}</p>`}
    ${
      (next ?? from.name) &&
      html`<nav class="pager" aria-label="${t.paging.label}">
        ${from.name && pagingLink(`/${kind}`, 'first', t.paging.first)}
        ${next && pagingLink(pathFrom({ name: next.name, id: next.id }), 'next', t.paging.next)}
      </nav>`
    }`;
  return { title: t.browse[kind], body, canonical: from.name ? pathFrom(from) : `/${kind}` };
}
