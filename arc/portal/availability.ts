import bytes from 'bytes';
import type { FileEntry } from '../../core/record.ts';
import { formatTime, type Seconds } from '../../core/time.ts';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import { filePath } from '../catalogue/keys.ts';
import type { Availability, Listing } from './listing.ts';

const TONES: Record<Availability, string> = {
  cached: 'good',
  live: 'good',
  offline: 'caution',
  embargoed: 'caution',
  link: '',
};

export function timeElement(time: Seconds): Markup {
  const text = formatTime(time);
  return html`<time datetime="${text}">${text.slice(0, 10)}, ${text.slice(11, 16)} UTC</time>`;
}

function label(availability: Availability, { embargo, online }: Listing): string {
  return {
    cached: 'Full text available',
    live: 'Full text available while the author is online',
    offline: online ? 'Full text unavailable' : 'Full text unavailable while the author is offline',
    embargoed: `Embargoed until ${embargo}`,
    link: 'No file here',
  }[availability];
}

function badge(availability: Availability, listing: Listing): Markup {
  return html`<span class="badge ${TONES[availability]}" data-availability="${availability}"
    >${label(availability, listing)}</span
  >`;
}

function fileItem(file: FileEntry, listing: Listing): Markup {
  const size = bytes.format(file.size, { decimalPlaces: 1, unitSeparator: ' ' }) ?? '';
  const link = html`<a href="${filePath(listing.key, file.name)}">${file.name}</a>`;
  return html`<li>
    <span>${listing.embargo ? file.name : link} <span class="muted">${size}</span></span>
    ${badge(listing.availabilityOf(file), listing)}
  </li>`;
}

function presence({ source, online }: Listing): Markup {
  return online
    ? html`<span class="badge good">${source.name} is online</span>`
    : html`<span class="badge"
        ><span>${source.name} is offline, last seen ${timeElement(source.lastSeen)}</span></span
      >`;
}

/** The parts of a page that follow presence. The same markup is sent again when it changes. */
export const LIVE_PARTS = {
  summary: (listing: Listing): Fragment => [
    badge(listing.availability, listing),
    listing.availability !== 'live' &&
      listing.online &&
      html`<span class="badge good">Author online</span>`,
  ],
  files: (listing: Listing): Fragment =>
    listing.files.length === 0
      ? badge('link', listing)
      : html`<ul class="files">
          ${listing.files.map((file) => fileItem(file, listing))}
        </ul>`,
  presence,
};

export type LivePart = keyof typeof LIVE_PARTS;

export function live(part: LivePart, listing: Listing): Markup {
  return html`<div class="live" data-live="${part}:${listing.key}">
    ${LIVE_PARTS[part](listing)}
  </div>`;
}
