import type { FastifyReply } from 'fastify';
import { listWriter } from '../../../core/bibliography/write.ts';
import { xml as html } from '../../../core/xml/markup.ts';
import type { Source } from '../../catalogue/sources.ts';
import type { RequestContext } from '../../web/context.ts';
import { pagePath } from '../../web/paging.ts';
import type { Page } from '../frame.ts';
import { sourcePath } from '../listing.ts';
import { BIBTEX, downloadHeaders } from '../export/formats.ts';
import { listStream } from '../export/list-stream.ts';
import { embedInstructions } from './embed.ts';
import { EVERYTHING, searchPath } from '../query/state.ts';
import { monogram } from './directory-page.ts';
import { publicationList, publicationsOf } from './publication-list.ts';

/** These records as one file, which a script on any site may read. */
export function sendBibtex(reply: FastifyReply, name: string, ids: number[]): FastifyReply {
  return reply
    .headers({ ...downloadHeaders(name, BIBTEX), 'access-control-allow-origin': '*' })
    .send(listStream(reply.request.context, ids, listWriter('bibtex')));
}

export async function sourcePage(context: RequestContext, source: Source): Promise<Page> {
  const { t } = context;
  const state = { ...EVERYTHING, filters: { source: [source.id] } };
  const results = await publicationsOf(context, state);
  const path = sourcePath(source);
  const feed = searchPath(state, '/feed');
  const isLocal = source.kind === 'archivelet';
  const body = html`<header class="profile">
      ${monogram(source)}
      <div>
        <p class="kicker">${isLocal ? t.browse.archivelet : t.browse.repository}</p>
        <h1 dir="auto">${source.name}</h1>
        <div class="standing">
          <p>${t.records(results.total)}</p>
        </div>
      </div>
      <div class="actions">
        <a class="button" href="${searchPath(state)}">${t.browse.within}</a>
        ${isLocal && html`<a class="button" href="${path}/publications.bib">${t.browse.bibtex}</a>`}
        <a class="button" href="${feed}">${t.site.feed}</a>
      </div>
    </header>
    ${isLocal && embedInstructions(context, path, source.name)}
    ${publicationList(context, path, results)}`;
  const canonical = results.hits.length > 0 ? pagePath(path, results.page) : undefined;
  return { title: source.name, body, feed, canonical };
}
