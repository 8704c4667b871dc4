import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { isReviewed } from '../../../core/archivelet/moderation.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { FIELD_SPECS, textsOf } from '../../../core/metadata/metadata.ts';
import { isPlain } from '../../../core/metadata/spec.ts';
import { lacking } from '../../../core/profile-problems.ts';
import type { Version } from '../../../core/record.ts';
import { describeWaitingFiles } from '../wording/moderation.ts';
import { formatList } from '../wording/formats.ts';
import { labelOf } from '../wording/problems.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

/** A list of empty rows is empty. Tidying would say so too, but thousands of rows would slow each keystroke. */
function withoutEmptyLists(version: Version): Version {
  const { metadata } = version;
  const empty = FIELD_SPECS.filter(
    ([field, spec]) => !isPlain(spec) && !textsOf(metadata, field).some((text) => text.trim()),
  );
  return {
    ...version,
    metadata: { ...metadata, ...Object.fromEntries(empty.map(([field]) => [field, []])) },
  };
}

/** What the author may want to know before publishing, though none of it stops that. */
export function advice(store: Store, { draft, profile }: DraftForm): Part {
  // With several communities, each says for itself whether it reviews.
  const reviewed = store.memberships.length < 2 && isReviewed(store, undefined, draft.recordId);
  const wanted = lacking(withoutEmptyLists(draft.version), profile, 'recommended').flatMap(
    (path) => labelOf(path, profile) ?? [],
  );
  if (wanted.length === 0 && !reviewed) return nothing;
  return html`<div class="stack tight small muted">
    ${wanted.length > 0 ? html`<p>${msg(str`Recommended, and still empty: ${formatList(wanted)}.`)}</p>` : nothing}
    ${reviewed ? html`<p>${msg('The administrator reviews each record before readers see it.')}</p>` : nothing}
    ${reviewed && store.receipts.get(draft.recordId)?.listed ? html`<p>${describeWaitingFiles()}</p>` : nothing}
  </div>`;
}
