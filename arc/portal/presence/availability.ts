import { isPdfName } from '../../../core/http/file-response.ts';
import { accessOf, accessTo, mainFiles } from '../../../core/formats/access.ts';
import { embargoOn, type FileEntry } from '../../../core/record.ts';
import { formatSize } from '../../../core/text/size.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { filePath, recordPath } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import { dateInWords, dayElement } from '../../messages/formats.ts';
import { type Availability, type Listing, outsideUrl } from '../listing.ts';

const TONES: Record<Availability, string> = {
  cached: 'good',
  live: 'good',
  offline: 'caution',
  embargoed: 'caution',
  overdue: 'caution',
  closed: '',
  link: '',
};

/** Of one file, or else of the whole record. */
function badge({ t }: RequestContext, listing: Listing, file?: FileEntry): Markup {
  const availability = file ? listing.availabilityOf(file) : listing.availability;
  const { opens } = file ? accessTo(file, listing) : accessOf(listing);
  const isSupplement = file && !mainFiles(listing).includes(file);
  const label = {
    ...t.availability,
    offline: listing.online ? t.availability.lacking : t.availability.offline,
    ...(isSupplement && t.availability.supplement),
    embargoed: t.availability.embargoed(dateInWords(t, opens)),
  }[availability];
  return html`<span class="badge ${TONES[availability]}" data-availability="${availability}"
    >${label}</span
  >`;
}

/** For a record without files: the way to the paper, if there is one. */
function wayOut(context: RequestContext, listing: Listing, look: string): Markup {
  const url = outsideUrl(listing.metadata);
  if (!url) return badge(context, listing);
  const label = context.t.availability.at(new URL(url).hostname.replace(/^www\./, ''));
  return html`<a class="outward ${look}" href="${url}" data-availability="link">${label}</a>`;
}

function canGet(listing: Listing, file: FileEntry): boolean {
  return TONES[listing.availabilityOf(file)] === 'good';
}

export function canView(listing: Listing, file: FileEntry): boolean {
  return isPdfName(file.name) && canGet(listing, file);
}

function fileItem(context: RequestContext, listing: Listing, file: FileEntry): Markup {
  const size = formatSize(file.size);
  const { record } = context.t;
  const path = filePath(listing.key, file.name);
  const link = html`<a href="${path}">${file.name}</a>`;
  const view = `${recordPath(listing.key)}?view=${encodeURIComponent(file.name)}#view`;
  return html`<li>
    <div>
      <p class="file-name">
        ${embargoOn(file, listing) ? file.name : link} <span class="muted">${size}</span>
      </p>
      ${badge(context, listing, file)}
    </div>
    ${
      canGet(listing, file) &&
      html`<div class="actions">
        ${canView(listing, file) && html`<a class="button" href="${view}" rel="nofollow">${record.read}</a>`}
        <a class="button primary" href="${path}" download title="${file.name}"
          >${record.download}</a
        >
      </div>`
    }
  </li>`;
}

/** The parts of a page that follow presence. The same markup is sent again when it changes. */
export const RECORD_PARTS = {
  badge: (context: RequestContext, listing: Listing): Fragment => badge(context, listing),
  summary: (context: RequestContext, listing: Listing): Fragment =>
    listing.files.length === 0
      ? wayOut(context, listing, '')
      : [
          badge(context, listing),
          listing.availability !== 'live' &&
            listing.online &&
            html`<span class="badge good">${context.t.availability.authorOnline}</span>`,
        ],
  files: (context: RequestContext, listing: Listing): Fragment =>
    listing.files.length === 0
      ? wayOut(context, listing, 'button primary')
      : html`<ul class="files">
          ${listing.files.map((file) => fileItem(context, listing, file))}
        </ul>`,
  presence: ({ t }: RequestContext, { online, source: { name, lastSeen } }: Listing): Fragment =>
    online
      ? html`<span class="badge good">${t.availability.isOnline(name)}</span>`
      : html`<span class="badge"
          ><span>${t.availability.isOffline(name, dayElement(t, lastSeen))}</span></span
        >`,
};

function live(name: string, content: Fragment): Markup {
  return html`<div class="live" data-live="${name}">${content}</div>`;
}

/** An outside record has no author here, so nothing about it follows presence. */
export function availabilityPart(
  context: RequestContext,
  part: keyof typeof RECORD_PARTS,
  listing: Listing,
): Markup {
  const content = RECORD_PARTS[part](context, listing);
  return listing.entry.local
    ? live(`${part}:${listing.key}`, content)
    : html`<div class="live">${content}</div>`;
}
