// A publication list for a frame on someone's home page. A frame, unlike a script, gives this
// server no power over that page. It has no script, form or session, so any site may frame it.
import { hash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { venueLine } from '../../../core/formats/oai-dc.ts';
import { Markup, xml as html } from '../../../core/xml/markup.ts';
import { recordPath } from '../../catalogue/keys.ts';
import { copyable } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened, spokenName } from '../../messages/formats.ts';
import { sendMarkup } from '../../web/layout.ts';
import { languageOf } from '../entries.ts';
import type { Listing } from '../listing.ts';
import { richText } from '../text/rich-text.ts';

export const EMBEDDED_RECORDS = 200;
const CREATORS_SHOWN = 30;
const SANDBOX = 'allow-popups allow-popups-to-escape-sandbox';

/** It has a background of its own, since it cannot know the colour of the page around it. */
const STYLES = `
  body { margin: 0; padding: 0.25rem 1rem; background: #fff; color: #1f2328;
    font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
  h2 { margin: 1rem 0 0.6rem; padding-bottom: 0.2rem; border-bottom: 1px solid #d8dbdf; font-size: 1em }
  ol { margin: 0; padding: 0; list-style: none }
  li { margin-bottom: 0.8rem }
  li p { margin: 0; font-size: 0.9em }
  a { color: #1a4f9c; font-weight: 600; text-decoration: none }
  a:hover { text-decoration: underline }
  i { color: #59636e }`;

const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash('sha256', STYLES, 'base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
  `sandbox ${SANDBOX}`,
].join('; ');

/** The line to paste, for the list at `path`. */
export function embedInstructions(
  { t, publicUrl }: RequestContext,
  path: string,
  name: string,
): Markup {
  const [source, title] = [`${publicUrl}${path}/embed`, t.people.papersBy(name)];
  // prettier-ignore
  const line = html`<iframe src="${source}" title="${title}" width="100%" height="600" style="border:0" sandbox="${SANDBOX}"></iframe>`;
  const { embed, embedHint } = t.people;
  return html`<details class="embed">
    <summary>${embed}</summary>
    <p>${embedHint}</p>
    ${copyable(t, line.text)}
  </details>`;
}

function entry({ t, publicUrl }: RequestContext, { key, metadata }: Listing): Markup {
  const { title, creators } = metadata;
  const names = creators.slice(0, CREATORS_SHOWN).map((person) => spokenName(person));
  return html`<li>
    <a href="${publicUrl + recordPath(key)}" target="_blank" ${languageOf(metadata)}
      >${richText(title || t.untitled)}</a
    >
    <p dir="auto">${names.join(', ')}${names.length < creators.length && t.etAl}</p>
    <p dir="auto"><i>${shortened(venueLine(metadata), 200)}</i></p>
  </li>`;
}

/** `hits` come newest first, and `path` is the page that has them all. */
export function sendEmbed(
  reply: FastifyReply,
  { name, path, hits }: { name: string; path: string; hits: Listing[] },
): FastifyReply {
  const { context } = reply.request;
  const { t, site, publicUrl } = context;
  const yearOf = ({ metadata }: Listing): string => metadata.date.slice(0, 4);
  const years = [...new Set(hits.map(yearOf))].map(
    (year) =>
      html`<h2>${year || t.undated}</h2>
        <ol>
          ${hits.filter((hit) => yearOf(hit) === year).map((hit) => entry(context, hit))}
        </ol>`,
  );
  const document = html`<!doctype html>
    <html lang="${t.tag}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>${name ? t.people.papersBy(name) : site.name}</title>
        ${new Markup(`<style>${STYLES}</style>`)}
      </head>
      <body>
        <main>
          ${hits.length > 0 ? years : html`<p>${t.browse.nothing}</p>`}
          <p><a href="${publicUrl + path}" target="_blank">${t.people.allAt(site.name)}</a></p>
        </main>
      </body>
    </html>`;
  return sendMarkup(reply.header('content-security-policy', POLICY), document);
}
