import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { lastCopiesAtStake, stillOpenCopies } from '../../../core/archivelet/copies.ts';
import { communitiesOf } from '../../../core/archivelet/moderation.ts';
import { isUnderway } from '../../../core/archivelet/safety.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { StoredRecord } from '../../../core/archivelet/tables.ts';
import { formatCount } from '../wording/formats.ts';

/** The hashes of the files that a pending change closes, and that a portal last gave its readers. */
export function stillDownloadable(store: Store, record: StoredRecord): Set<string> {
  const copies = communitiesOf(store, record)
    .filter((community) => store.receiptsIn(community).get(record.id)?.listed)
    .flatMap((community) => stillOpenCopies(store, record.id, community));
  return new Set(copies.map(({ sha256 }) => sha256));
}

/** Whether a portal has a copy that this browser lacks, and that a pending change would delete. */
function waitsForFiles(store: Store, record: StoredRecord): boolean {
  return communitiesOf(store, record).some((community) => {
    const atStake = lastCopiesAtStake(store, community);
    return record.hashes.some((sha256) => atStake.has(sha256));
  });
}

export function describeDownloads(store: Store, record: StoredRecord): string | undefined {
  const { size } = stillDownloadable(store, record);
  if (size === 0) return undefined;
  return size === 1
    ? msg('Readers can still download 1 file from the portal, until it confirms your change.')
    : msg(
        str`Readers can still download ${formatCount(size)} files from the portal, until it confirms your change.`,
      );
}

/** What readers get, as the portal last confirmed it, while a change has yet to reach it. */
export function pendingNotice(store: Store, record: StoredRecord): TemplateResult | typeof nothing {
  if (!isUnderway(store, record)) return nothing;
  const downloads = describeDownloads(store, record);
  const waits = waitsForFiles(store, record);
  if (!downloads && !waits) return nothing;
  const why = msg(
    'The portal’s copy may be the last, so your change is sent once the file is back in this browser.',
  );
  return html`<div class="notice caution stack tight">
    ${downloads ? html`<p><strong>${downloads}</strong></p>` : nothing}
    <p>${waits ? why : msg('That needs Kepler to be open here, and connected.')}</p>
  </div>`;
}
