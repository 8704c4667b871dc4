import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { Author } from '../../people/people.ts';
import type { RequestContext } from '../../web/context.ts';
import { pageNumber, pagePath } from '../../web/paging.ts';
import { monogram } from '../browse/directory-page.ts';
import { LIST_SIZE, publicationList } from '../browse/publication-list.ts';
import type { Page } from '../frame.ts';
import { listingsOf } from '../listing.ts';
import { jsonLdScript } from '../metadata/json-ld.ts';
import { embedInstructions } from '../browse/embed.ts';
import { personPath } from '../query/author-links.ts';

const SPELLINGS_SHOWN = 30;

function spellingsOf({ t }: RequestContext, { spellings }: Author): Fragment {
  const each = spellings
    .slice(0, SPELLINGS_SHOWN)
    .map(({ spelling, works }, at) => [at > 0 && ' · ', html`<bdi>${spelling}</bdi> (${works})`]);
  const more = spellings.length > SPELLINGS_SHOWN && ' …';
  return html`<p class="spellings">${t.people.spellings} ${each}${more}</p>`;
}

export function personPage(context: RequestContext, author: Author): Page {
  const { t, publicUrl, records, parameters } = context;
  const { name, orcid } = author;
  const path = personPath(author.id);
  const pages = Math.ceil(author.records.length / LIST_SIZE);
  const page = Math.min(pageNumber(parameters), pages);
  const ids = author.records.slice((page - 1) * LIST_SIZE, page * LIST_SIZE);
  const hits = listingsOf(context, records.listed(ids));
  const orcidUrl = orcid ? `https://orcid.org/${orcid}` : undefined;
  const feed = `${path}/feed`;
  const body = html`<header class="profile">
      ${monogram(author)}
      <div>
        <p class="kicker">${t.people.author}</p>
        <h1 dir="auto">${name}</h1>
        <div class="standing">
          <p>${t.records(author.records.length)}</p>
          ${orcidUrl && html`<p><a href="${orcidUrl}">ORCID iD ${orcid}</a></p>`}
        </div>
        ${spellingsOf(context, author)}
      </div>
      <div class="actions">
        <a class="button" href="${path}/publications.bib">${t.browse.bibtex}</a>
        <a class="button" href="${feed}">${t.site.feed}</a>
      </div>
    </header>
    ${embedInstructions(context, path, name)}
    ${publicationList(context, path, { hits, page, pages })}`;
  const head = jsonLdScript({
    '@context': 'https://schema.org',
    '@type': 'Person',
    url: publicUrl + path,
    name,
    alternateName: author.spellings.map(({ spelling }) => spelling).filter((s) => s !== name),
    sameAs: orcidUrl,
  });
  const description = t.people.papersBy(name);
  return { title: name, description, body, head, feed, canonical: pagePath(path, page) };
}
