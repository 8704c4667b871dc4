import { type Metadata, PLAIN_SPECS } from '../../../core/metadata/metadata.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { filePath, recordPath } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import { languageName } from '../../messages/formats.ts';
import type { References } from '../cite/references.ts';
import { citationSection } from '../cite/section.ts';
import { briefList, kicker, languageOf } from '../entries.ts';
import type { Page } from '../frame.ts';
import type { Listing } from '../listing.ts';
import { jsonLd } from '../metadata/json-ld.ts';
import { dublinCoreTags, scholarTags } from '../metadata/meta-tags.ts';
import { signpostTags } from '../metadata/signposting.ts';
import { availabilityPart, canView } from '../presence/availability.ts';
import { reportLink } from '../report/page.ts';
import { facetPath } from '../query/state.ts';
import { formulasIn } from '../text/mathematics.ts';
import { richText } from '../text/rich-text.ts';
import { details } from './details.ts';
import { byline } from './people.ts';

/** A formula cannot wrap, so its text may scroll sideways, and a keyboard must be able to do that. */
function scrollable(text: string): Fragment {
  return formulasIn(text).length > 0 && html`tabindex="0"`;
}

/** Only for a reader who asked: the frame fetches the file, and that counts as a read. */
function viewer({ t, parameters }: RequestContext, listing: Listing): Fragment {
  const file = listing.files.find(({ name }) => name === parameters.get('view'));
  return (
    file &&
    canView(listing, file) &&
    html`<section class="viewer" id="view">
      <div class="heading">
        <h2>${t.record.viewer}</h2>
        <a href="${recordPath(listing.key)}">${t.record.closeViewer}</a>
      </div>
      <iframe
        src="${filePath(listing.key, file.name)}#navpanes=0&amp;view=FitH"
        title="${file.name}"
      ></iframe>
    </section>`
  );
}

function otherTitles(metadata: Metadata): Fragment {
  return PLAIN_SPECS.map(([field, { index }]) => {
    const text = index === 'title' && field !== 'title' && metadata[field];
    return (
      text &&
      html`<p class="other-title" ${languageOf(metadata, field)} ${scrollable(text)}>
        ${richText(text)}
      </p>`
    );
  });
}

function paragraphs({ t }: RequestContext, metadata: Metadata): Fragment {
  return PLAIN_SPECS.map(([field, { kind, index, writtenIn }]) => {
    const text = kind === 'paragraphs' && metadata[field];
    if (!text) return undefined;
    const second = index === 'abstract' && writtenIn === 'secondLanguage' && metadata[writtenIn];
    const heading = second
      ? t.record.inLanguage(t.field('abstract'), languageName(t, second))
      : t.field(field);
    return html`<h2>${heading}</h2>
      <p class="abstract" ${languageOf(metadata, field)} ${scrollable(text)}>
        <span>${richText(text)}</span>
      </p>`;
  });
}

function description(context: RequestContext, { metadata }: Listing): Fragment {
  const subjects = metadata.subjects.map(
    (subject) => html`<li><a href="${facetPath('subject', subject)}">${subject}</a></li>`,
  );
  return [
    paragraphs(context, metadata),
    subjects.length > 0 &&
      html`<ul class="chips" aria-label="${context.t.browse.subjects}">
        ${subjects}
      </ul>`,
  ];
}

export function landingPage(
  context: RequestContext,
  listing: Listing,
  related: Listing[],
  references: References,
): Page {
  const { t } = context;
  const { metadata, entry } = listing;
  const title = metadata.title || t.untitled;
  const isLatest = listing.number === listing.versions.length;
  const body = html`<article class="record">
    <header>
      ${
        !isLatest &&
        html`<p class="notice caution">
          ${t.record.outdated} <a href="${recordPath(entry.key)}">${t.record.latest}</a>
        </p>`
      }
      ${kicker(context, metadata)}
      <h1 ${languageOf(metadata)} ${scrollable(title)}>${richText(title)}</h1>
      ${otherTitles(metadata)} ${byline(context, metadata.creators)}
    </header>
    <div class="substance">
      ${listing.files.length > 0 && html`<h2 class="visually-hidden">${t.record.files}</h2>`}
      ${availabilityPart(context, 'files', listing)} ${description(context, listing)}
    </div>
    ${details(context, listing)} ${viewer(context, listing)}
    <div class="apparatus">
      ${citationSection(context, references, listing)}
      ${
        related.length > 0 &&
        html`<section>
          <h2>${t.record.related}</h2>
          ${briefList(context, related)}
        </section>`
      }
      ${reportLink(context, entry.key)}
    </div>
  </article>`;
  return {
    title,
    body,
    description: metadata.abstract,
    // Google Scholar wants one address for a paper.
    canonical: isLatest ? recordPath(entry.key) : undefined,
    head: [scholarTags, dublinCoreTags, signpostTags, jsonLd].map((tags) => tags(context, listing)),
  };
}
