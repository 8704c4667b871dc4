import { otherDoi } from '../../../core/doi.ts';
import { doiUrl } from '../../../core/identifiers.ts';
import type { Metadata } from '../../../core/metadata/metadata.ts';
import { formatDay } from '../../../core/time.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { type Citation, describedBy } from '../../catalogue/citation.ts';
import { parseKey, recordPath, versionKey } from '../../catalogue/keys.ts';
import { addressKey } from '../../catalogue/works.ts';
import type { RequestContext } from '../../web/context.ts';
import { dateInWords, spokenName } from '../../messages/formats.ts';
import type { References } from '../cite/references.ts';
import { referenceSection } from '../cite/section.ts';
import { messagePage, missingPage, type Page } from '../frame.ts';
import { richText } from '../text/rich-text.ts';

function citationCard(
  { t }: RequestContext,
  { title, creators, date, venue, doi }: Citation,
  registered = '',
): Markup {
  const links = [otherDoi({ doi }, registered), registered].filter(Boolean).map(doiUrl);
  const details = [venue, dateInWords(t, date)].filter(Boolean).join(' · ');
  return html`<div class="card withdrawn-work" dir="auto">
    <h2>${richText(title)}</h2>
    ${creators.length > 0 && html`<p>${creators.map((name) => spokenName(name)).join(', ')}</p>`}
    ${details && html`<p class="muted">${details}</p>`}
    ${links.map((url) => html`<p><a href="${url}">${url}</a></p>`)}
  </div>`;
}

/** Nobody reviews a withdrawal, so under review it may name only a community that this one harvests. */
function mayPointTo({ community, repositories }: RequestContext, address: string): boolean {
  const source = addressKey(`${new URL(address).origin}/oai`);
  return (
    !community.review || repositories.all().some(({ baseUrl }) => addressKey(baseUrl) === source)
  );
}

/** A link and never a redirect, since the address is the author's word alone. */
function movedPage({ t }: RequestContext, address: string, card: Fragment): Page {
  return messagePage(410, t.trouble.moved, t.trouble.movedHint, [
    html`<p class="moved-to"><a href="${address}" rel="nofollow ugc">${address}</a></p>`,
    card,
    html`<a class="button" href="/">${t.trouble.home}</a>`,
  ]);
}

/** What the citation that an author left says of the work. */
export function withdrawnWork(context: RequestContext, key: string): Metadata | undefined {
  const record = context.records.byKey(parseKey(key).key);
  if (!record?.hidden || !record.citation) return undefined;
  const url = context.publicUrl + recordPath(record.key);
  return { ...describedBy(record.citation), doi: record.citation.doi || (record.doi ?? ''), url };
}

/**
 * For a key that has no listing. It repeats nothing of the record, unless its author asked or it
 * has a DOI of the community's. With `references` it also offers that citation in each style.
 */
export function absentPage(context: RequestContext, key: string, references?: References): Page {
  const { trouble } = context.t;
  const { key: bare, version } = parseKey(key);
  const record = context.records.byKey(bare);
  if (!record?.hidden) return missingPage(context);
  const { hidden, citation, datestamp, movedTo, doi } = record;
  const card = citation && citationCard(context, citation, doi);
  if (movedTo && URL.canParse(movedTo) && mayPointTo(context, movedTo)) {
    return movedPage(context, version ? versionKey(movedTo, version) : movedTo, doi && card);
  }
  const metadata = withdrawnWork(context, key);
  return messagePage(
    410,
    hidden === 'withdrawn' ? trouble.withdrawn : trouble.removed,
    trouble.withdrawnHint(dateInWords(context.t, formatDay(datestamp))),
    [
      card,
      references && metadata && referenceSection(context, references, { key: bare, metadata }),
      html`<a class="button" href="/">${trouble.home}</a>`,
    ],
  );
}
