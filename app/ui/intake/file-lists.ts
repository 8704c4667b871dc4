// The lists of files: those that will be closed, and those that are left out.
import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { citation } from '../library/citation.ts';
import { hrefOf } from '../state/navigation.ts';
import { formatList } from '../wording/formats.ts';
import { whereIs } from '../state/intake/known-file.ts';
import { describeClosure, type Listing, moveButton, note, routeOf, section } from './list-parts.ts';
import type { Part } from '../blocks/part.ts';

export function closingList({ preview }: Listing): Part {
  return section(msg('Files that will be closed'), preview.closings, ({ held, files, until }) => {
    const names = formatList(files.map(({ name }) => name));
    const text =
      held.standing === 'published'
        ? msg(
            str`An entry restricts ${names}, which you have published. “Publish all” and “Keep as drafts” both close it at once.`,
          )
        : msg(str`An entry restricts ${names}.`);
    return citation({
      metadata: held.version.metadata,
      route: routeOf(held),
      below: note(text),
      aside: html`<span class="badge caution">${describeClosure(until)}</span>`,
    });
  });
}

export function knownList(listing: Listing): Part {
  return section(msg('Files that you have already'), listing.preview.known, ({ entry }) => {
    const place = whereIs(listing.store, entry.name, entry.sha256);
    return html`<p class="remark">
      ${place ? html`<a href=${hrefOf(place.route)}>${place.text}</a>` : entry.name}
    </p>`;
  });
}

export function withheldList(listing: Listing): Part {
  return section(msg('Files of withdrawn records'), listing.preview.plan.withheld, ({ entry }) => {
    const text = msg(
      str`“${entry.name}” belongs to a record that you have withdrawn, and is left out.`,
    );
    return html`<p class="remark">${text}</p>
      ${moveButton(listing, entry)}`;
  });
}

export function removedList(listing: Listing): Part {
  const { removed } = listing.preview.plan;
  return section(msg('Files that you have removed'), removed, ({ entry, isMovable }) => {
    const text = msg(
      str`You removed “${entry.name}” from its record, so it is left out. To put it back, edit the record and attach it.`,
    );
    return html`<p class="remark">${text}</p>
      ${isMovable ? moveButton(listing, entry) : nothing}`;
  });
}
