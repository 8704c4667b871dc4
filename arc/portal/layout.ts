import type { FastifyReply } from 'fastify';
import { type Fragment, xml as html } from '../../core/xml/markup.ts';

export interface Page {
  title: string;
  body: Fragment;
  /** What the search box in the header starts with. */
  query?: string;
  status?: number;
}

function layout({ title, body, query = '' }: Page): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Kepler</title>
        <link rel="icon" href="/app/icon.svg" />
        <link rel="stylesheet" href="/assets/portal.css" />
        <script type="module" src="/assets/portal.js"></script>
      </head>
      <body>
        <header class="masthead">
          <a class="brand" href="/"><img src="/app/icon.svg" alt="" />Kepler</a>
          <form role="search" action="/search">
            <input type="search" name="q" value="${query}" aria-label="Search" />
            <button class="primary">Search</button>
          </form>
          <a href="/app/">Publish your work</a>
        </header>
        <main>${body}</main>
      </body>
    </html>`.text;
}

export function sendPage(reply: FastifyReply, page: Page): FastifyReply {
  return reply
    .code(page.status ?? 200)
    .type('text/html; charset=utf-8')
    .header('cache-control', 'no-cache')
    .send(layout(page));
}

export function messagePage(status: number, title: string, message: Fragment): Page {
  const body = html`<section class="message">
    <h1>${title}</h1>
    <p>${message}</p>
  </section>`;
  return { status, title, body };
}

export function absentPage(reason: 'withdrawn' | undefined): Page {
  return reason
    ? messagePage(410, 'This record has been withdrawn', 'Its author no longer publishes it here.')
    : messagePage(404, 'There is nothing at this address', 'Check the link, or try a search.');
}
