import type { FastifyReply } from 'fastify';
import { type Fragment, xml as html } from '../../core/xml/markup.ts';

export function sendDocument(reply: FastifyReply, title: string, body: Fragment): FastifyReply {
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Kepler administration</title>
        <link rel="icon" href="/app/icon.svg" />
        <link rel="stylesheet" href="/assets/admin.css" />
        <script type="module" src="/assets/admin.js"></script>
      </head>
      <body>
        ${body}
      </body>
    </html>`;
  return reply.type('text/html; charset=utf-8').send(page.text);
}
