import { venueLine } from '../../core/formats/oai-dc.ts';
import { doiUrl } from '../../core/identifiers.ts';
import type { Creator } from '../../core/record.ts';
import { DOCUMENT_TYPES, findLicence } from '../../core/vocabulary.ts';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import { recordPath, versionKey } from '../catalogue/keys.ts';
import { live } from './availability.ts';
import type { Page } from './layout.ts';
import type { Listing } from './listing.ts';

function link(href: string, text: string): Fragment {
  return text && html`<a href="${href}">${text}</a>`;
}

function fact(term: string, description: Fragment): Fragment {
  return (
    description &&
    html`<dt>${term}</dt>
      <dd>${description}</dd>`
  );
}

function creator({ name, orcid, affiliation }: Creator): Markup {
  return html`<li>
    ${orcid ? link(`https://orcid.org/${orcid}`, name) : name}
    ${affiliation && html`<span class="muted">(${affiliation})</span>`}
  </li>`;
}

function versions({ entry, number, versions: all }: Listing): Fragment {
  const item = (_: unknown, index: number): Fragment => [
    index > 0 && ', ',
    index + 1 === number
      ? html`<strong>${number}</strong>`
      : link(recordPath(versionKey(entry.key, index + 1)), String(index + 1)),
  ];
  return all.length > 1 && all.map(item);
}

export function landingPage(listing: Listing, reads: number): Page {
  const { metadata } = listing;
  const title = metadata.title || 'Untitled';
  const licence = findLicence(metadata.licence);
  const body = html`<article class="record">
    <div>
      <p class="kicker">${DOCUMENT_TYPES[metadata.type].label}</p>
      <h1>${title}</h1>
      <ul class="creators">
        ${metadata.creators.map(creator)}
      </ul>
      ${
        listing.number < listing.versions.length &&
        html`<p class="notice caution">
          There is a ${link(recordPath(listing.entry.key), 'newer version')} of this record.
        </p>`
      }
      ${
        metadata.abstract &&
        html`<h2>Abstract</h2>
          <p class="abstract">${metadata.abstract}</p>`
      }
      <h2>Files</h2>
      ${live('files', listing)}
    </div>
    <aside aria-label="About this record">
      <dl>
        ${fact('Date', metadata.date)} ${fact('Published in', venueLine(metadata))}
        ${fact('Publisher', metadata.publisher)} ${fact('Review status', metadata.review)}
        ${fact('Subjects', metadata.subjects.join('; '))} ${fact('Language', metadata.language)}
        ${fact('Licence', licence ? link(licence.url, licence.label) : 'All rights reserved')}
        ${fact('DOI', link(doiUrl(metadata.doi), metadata.doi))}
        ${fact('arXiv', link(`https://arxiv.org/abs/${metadata.arxivId}`, metadata.arxivId))}
        ${fact('Elsewhere', link(metadata.url, metadata.url))} ${fact('Version', versions(listing))}
        ${fact('Reads', String(reads))} ${fact('Archivelet', live('presence', listing))}
      </dl>
    </aside>
  </article>`;
  return { title, body };
}
