// unAPI lets Zotero save from a list of records. It would take COinS first, and COinS cannot say as
// much as RIS does, so pages have none.
import type { FastifyInstance } from 'fastify';
import { element, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { RequestContext } from '../../web/context.ts';
import { findListing, type Listing } from '../listing.ts';
import { sendXml } from '../../web/send-xml.ts';
import { CITATION_FORMATS, citationPath } from './formats.ts';

const PATH = '/cite/unapi';

export function unapiLink({ publicUrl }: RequestContext): Markup {
  return html`<link rel="unapi-server" type="application/xml" href="${publicUrl + PATH}" />`;
}

export function unapiIds(listings: Listing[]): Markup {
  const ids = listings.map(({ key }) => html`<abbr class="unapi-id" title="${key}"></abbr>`);
  return html`<div hidden>${ids}</div>`;
}

export function unapiRoute(server: FastifyInstance): void {
  server.get(PATH, ({ context }, reply) => {
    const [id, name] = ['id', 'format'].map((one) => context.parameters.get(one) || undefined);
    const listing = id === undefined ? undefined : findListing(context, id);
    if (id !== undefined && typeof listing !== 'object') return reply.callNotFound();
    if (typeof listing === 'object' && name) {
      const wanted = CITATION_FORMATS.find(({ format }) => format === name);
      return wanted ? reply.redirect(citationPath(listing.key, wanted)) : reply.code(406).send();
    }
    const formats = CITATION_FORMATS.map(({ format, type }) =>
      element('format', { name: format, type }),
    );
    return sendXml(
      reply.code(id ? 300 : 200),
      'application/xml',
      element('formats', { id }, formats),
    );
  });
}
