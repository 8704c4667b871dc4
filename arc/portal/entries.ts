import { type Metadata, type PlainField, specOf } from '../../core/metadata/metadata.ts';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import { recordPath } from '../catalogue/keys.ts';
import type { Term } from '../search/query.ts';
import type { RequestContext } from '../web/context.ts';
import { shortened, spokenName } from '../messages/formats.ts';
import type { Listing } from './listing.ts';
import { authorPath } from './query/author-links.ts';
import { availabilityPart } from './presence/availability.ts';
import { type Match, matchesIn } from './text/matches.ts';
import { marked, richText } from './text/rich-text.ts';
import { snippetOf } from './text/snippet.ts';

const CREATORS_SHOWN = 6;
/** Papers in physics have thousands. */
const CREATORS_SEARCHED = 100;
const NOTHING_SOUGHT: Term[] = [];

interface Highlighted {
  markup: Fragment;
  matches: Match[];
}

/** Attributes for an element that holds a record's own words. */
export function languageOf(metadata: Metadata, field: PlainField = 'title'): Markup {
  const language = metadata[specOf(field).writtenIn ?? 'language'];
  return html`dir="auto"${language && html` lang="${language}"`}`;
}

export function kicker({ t }: RequestContext, { type, venue, date }: Metadata): Markup {
  const parts = [type !== 'other' && t.type(type), date.slice(0, 4), shortened(venue, 200)];
  return html`<p class="kicker">${parts.filter(Boolean).join(' · ')}</p>`;
}

function titleLink({ t }: RequestContext, { metadata, key }: Listing, sought: Term[]): Highlighted {
  const title = metadata.title || t.untitled;
  const matches = matchesIn(title, 'title', sought);
  const text = richText(title, matches, { start: 0, end: title.length });
  return {
    matches,
    markup: html`<a href="${recordPath(key)}" ${languageOf(metadata)}>${text}</a>`,
  };
}

/** The first few names, and any later one that the reader searched for. */
function names(
  context: RequestContext,
  { creators }: Metadata,
  { sought = NOTHING_SOUGHT, creators: most = CREATORS_SHOWN, linked }: Brief,
): Highlighted {
  const shown = creators
    .slice(0, CREATORS_SEARCHED)
    .filter(({ name }, place) => place < most || matchesIn(name, 'creators', sought)[0])
    .slice(0, most + 3)
    .map((person) => {
      const name = spokenName(person);
      return { person, name, matches: matchesIn(name, 'creators', sought) };
    });
  const between = shown.some(({ name }) => name.includes(',')) ? '; ' : ', ';
  const each = shown.map(({ person, name, matches }, place) => {
    const text = marked(name, matches);
    const link = linked && html`<a href="${authorPath(context, person)}">${text}</a>`;
    return [place > 0 && between, link || text];
  });
  return {
    matches: shown.flatMap(({ matches }) => matches),
    markup: [each, shown.length < creators.length && context.t.etAl],
  };
}

/** Every source that has the paper. */
function holders({ t, records, sources }: RequestContext, { entry }: Listing): Markup {
  const links = records
    .ofWork(entry)
    .map(({ key, source }) => html`<a href="${recordPath(key)}">${sources.find(source)?.name}</a>`);
  return html`<p class="holders">${t.search.sources(links.length)} ${links}</p>`;
}

function hit(context: RequestContext, listing: Listing, sought: Term[]): Markup {
  const { t, indexer, counter } = context;
  const { metadata, entry } = listing;
  const title = titleLink(context, listing, sought);
  const authors = names(context, metadata, { sought, linked: true });
  const shown = [...title.matches, ...authors.matches];
  const snippet = snippetOf(
    metadata.abstract,
    () => indexer.documents.textOf(entry),
    sought,
    shown,
  );
  const label = snippet.fromFullText && html`<span class="origin">${t.search.inFullText}</span> `;
  const read = listing.files.length > 0 && counter.readsOf(entry.id);
  return html`<li>
    ${kicker(context, metadata)}
    <h3>${title.markup}</h3>
    <p class="names">${authors.markup}</p>
    <p class="snippet" dir="auto">${label}${snippet.markup}</p>
    <div class="standing">
      ${availabilityPart(context, 'summary', listing)} ${read ? html`<p>${t.reads(read)}</p>` : ''}
      ${holders(context, listing)}
    </div>
  </li>`;
}

/** Records with all that helps to choose between them. It goes under a second-level heading. */
export function hitList(
  context: RequestContext,
  listings: Listing[],
  sought = NOTHING_SOUGHT,
): Markup {
  return html`<ol class="hits">
    ${listings.map((listing) => hit(context, listing, sought))}
  </ol>`;
}

interface Brief {
  sought?: Term[];
  /** How many to name. */
  creators?: number;
  /** Whether names lead to their authors' pages. */
  linked?: boolean;
  /** What follows the authors; by default, the year. */
  detail?: (listing: Listing) => string;
  below?: (listing: Listing) => Fragment;
}

/** Records by title and authors alone. */
export function briefList(context: RequestContext, listings: Listing[], brief: Brief = {}): Markup {
  const { sought = NOTHING_SOUGHT, detail = ({ metadata }) => metadata.date.slice(0, 4) } = brief;
  const item = (listing: Listing): Markup => {
    const { metadata } = listing;
    const more = detail(listing);
    const between = more && metadata.creators.length > 0 && ' · ';
    return html`<li>
      <p class="work">${titleLink(context, listing, sought).markup}</p>
      <p class="names">${names(context, metadata, brief).markup}${between}${more}</p>
      ${brief.below?.(listing)}
    </li>`;
  };
  return html`<ol class="briefs">
    ${listings.map(item)}
  </ol>`;
}
