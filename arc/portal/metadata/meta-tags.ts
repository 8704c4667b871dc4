import { isPdfName } from '../../../core/http/file-response.ts';
import { clearName, dcValues, pageRange } from '../../../core/formats/values.ts';
import { doiUrl } from '../../../core/identifiers.ts';
import { type Metadata, PLAIN_SPECS } from '../../../core/metadata/metadata.ts';
import { openFiles } from '../../../core/record.ts';
import { type DocumentType, findLicence } from '../../../core/vocabulary.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { filePath, recordPath } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import { meta } from '../../web/layout.ts';
import { doisOf, type Listing, withCitedDoi } from '../listing.ts';

/** Zotero takes `DC.type` at its word only if that is the very name of one of its item types. */
const ZOTERO_TYPES: Record<DocumentType, string> = {
  article: 'journalArticle',
  preprint: 'preprint',
  conferenceObject: 'conferencePaper',
  book: 'book',
  bookPart: 'bookSection',
  thesis: 'thesis',
  report: 'report',
  lecture: 'presentation',
  dataset: 'dataset',
  software: 'computerProgram',
  other: 'document',
};

/** Google Scholar takes a whole day, with slashes, or else the year alone. */
function scholarDate({ date }: Metadata): string {
  return date.length === 10 ? date.replaceAll('-', '/') : date.slice(0, 4);
}

/** Of two fields with one tag, the first that has a value is given. */
function tagsFromTable(metadata: Metadata): Fragment {
  const { type, institution, publisher, venue } = metadata;
  // Records from before there was a field for it name their institution in one of these.
  const filled = { ...metadata, institution: institution || publisher || venue };
  const tags = new Map<string, string>();
  for (const [field, spec] of PLAIN_SPECS) {
    const [tag, value] = [
      typeof spec.meta === 'object' ? spec.meta[type] : spec.meta,
      filled[field],
    ];
    if (tag && value && !tags.has(tag)) tags.set(tag, value);
  }
  return [...tags].map(([tag, value]) => meta(tag, value));
}

/** What a record does not say is left out, never made up. */
export function scholarTags({ publicUrl }: RequestContext, listing: Listing): Fragment {
  const { metadata, key } = listing;
  const [firstPage, lastPage] = pageRange(metadata);
  const pdf = openFiles(listing).find(({ name }) => isPdfName(name));
  const editors = metadata.contributors?.filter(({ role }) => role === 'editor') ?? [];
  return [
    tagsFromTable(withCitedDoi(listing)),
    metadata.creators.map((person) => [
      meta('citation_author', clearName(person)),
      meta('citation_author_institution', person.affiliation),
      meta('citation_author_orcid', person.orcid && `https://orcid.org/${person.orcid}`),
    ]),
    meta('citation_editor', ...editors.map(clearName)),
    meta('citation_publication_date', scholarDate(metadata)),
    meta('citation_firstpage', firstPage),
    meta('citation_lastpage', lastPage),
    meta('citation_keywords', metadata.subjects.join('; ')),
    meta('citation_abstract_html_url', publicUrl + recordPath(key)),
    meta('citation_pdf_url', pdf && publicUrl + filePath(key, pdf.name)),
  ];
}

export function dublinCoreTags({ publicUrl, site }: RequestContext, listing: Listing): Fragment {
  const { metadata, key } = listing;
  return [
    html`<link rel="schema.DC" href="http://purl.org/dc/elements/1.1/" />`,
    meta('DC.type', ZOTERO_TYPES[metadata.type]),
    meta('DC.creator', ...metadata.creators.map(clearName)),
    meta('DC.contributor', ...(metadata.contributors ?? []).map(clearName)),
    meta('DC.identifier', publicUrl + recordPath(key), ...doisOf(listing).map(doiUrl)),
    meta('DC.source', metadata.venue),
    meta('DC.rights', findLicence(metadata.licence)?.url),
    dcValues(metadata, site.extraFields).map(
      ([name, text, language]) =>
        html`<meta name="DC.${name}" content="${text}" ${language && html`lang="${language}"`} />`,
    ),
  ];
}
