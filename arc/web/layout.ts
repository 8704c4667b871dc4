import type { FastifyReply } from 'fastify';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import type { RequestContext } from './context.ts';
import { LANGUAGE_HEADERS, switchPath } from './language.ts';
import { CATALOGUES } from '../messages/languages.ts';
import type { Messages } from '../messages/en.ts';

/** A whole page, with the frame that the portal or the administration has put around it. */
export interface Layout {
  t: Messages;
  title: string;
  icon: string;
  /** The script and stylesheet, by their name in vite.config.ts. */
  bundle: 'portal' | 'admin';
  head?: Fragment;
  body: Fragment;
}

export function meta(name: string, ...values: (string | undefined)[]): Fragment {
  return values.map((value) => value && html`<meta name="${name}" content="${value}" />`);
}

/** It leads to the element with the id `content`. */
export function skipLink(t: Messages): Markup {
  return html`<a class="skip button" href="#content">${t.site.skip}</a>`;
}

/** The page at `address` in each other language. */
export function languageLinks({ t, address }: Pick<RequestContext, 't' | 'address'>): Fragment {
  return Object.entries(CATALOGUES).map(
    ([language, { tag, ownName }]) =>
      tag !== t.tag &&
      html`<a href="${switchPath(language, address)}" lang="${tag}" rel="nofollow">${ownName}</a>`,
  );
}

/** A page, or a part of one, in the reader's language. */
export function sendMarkup(reply: FastifyReply, markup: Markup): FastifyReply {
  if (!reply.hasHeader('cache-control')) reply.header('cache-control', 'no-cache');
  if (!reply.hasHeader('vary')) reply.header('vary', LANGUAGE_HEADERS);
  return reply.type('text/html; charset=utf-8').send(markup.text);
}

export function sendDocument(reply: FastifyReply, layout: Layout): FastifyReply {
  const { t, title, icon, bundle, head, body } = layout;
  const document = html`<!doctype html>
    <html lang="${t.tag}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="icon" href="${icon}" />
        <link rel="stylesheet" href="/assets/${bundle}.css" />
        <script type="module" src="/assets/${bundle}.js"></script>
        ${head}
      </head>
      <body>
        ${body}
      </body>
    </html>`;
  return sendMarkup(reply, document);
}
