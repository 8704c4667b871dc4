import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { stemOf } from '../../../core/archivelet/files.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { addsVersion, isRedirected } from '../../../core/archivelet/publishing.ts';
import type { Draft, StoredRecord } from '../../../core/archivelet/tables.ts';
import { isPdfName } from '../../../core/http/file-response.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { hrefOf } from '../state/navigation.ts';
import { nameOf } from '../wording/community-names.ts';
import { formatList } from '../wording/formats.ts';
import './clash-view.ts';

/** Whether a PDF's name still stands in for the title that the PDF did not give. */
function isUndescribedPdf({ filled, version: { metadata, files } }: Draft): boolean {
  const name = files[0]?.name ?? '';
  return isPdfName(name) && filled.length === 0 && metadata.title === stemOf(name);
}

function describeConflict(draft: Draft, record: StoredRecord | undefined): string | undefined {
  if (draft.clashes.length > 0) {
    return msg(
      'This record also changed elsewhere. The two changes are combined, except in the fields below. Choose what to keep, then publish.',
    );
  }
  if (!draft.conflict) return undefined;
  return record?.item.withdrawn
    ? msg('This record was withdrawn meanwhile, so this edit was kept as a draft.')
    : msg('Readers do not get this edit yet. Publish it, or discard it.');
}

/** Where the draft stands, and what publishing would do to the record that it belongs to. */
export function draftNotices(archivelet: Archivelet, draft: Draft): TemplateResult[] {
  const { store } = archivelet;
  const { records, drafts } = store;
  const record = records.get(draft.recordId);
  const notices: TemplateResult[] = [];
  const cause = describeConflict(draft, record);
  if (cause) {
    notices.push(
      html`<p class="notice caution">
        ${cause}
        <a href=${hrefOf({ view: 'record', id: draft.recordId })}
          >${msg('See the record as it is now.')}</a
        >
      </p>`,
    );
  }
  if (draft.clashes.length > 0) {
    notices.push(html`<clash-view .archivelet=${archivelet} .draft=${draft}></clash-view>`);
  }
  if (!record && drafts.get(draft.id)?.recordId !== draft.recordId) {
    notices.push(
      html`<p class="notice">
        ${msg('The record that this draft changed is deleted. Publishing makes a new record, at a new address.')}
      </p>`,
    );
  }
  if (!record && isUndescribedPdf(draft)) {
    notices.push(
      html`<p class="notice">
        ${msg('This PDF could not be read for its details, as happens with scanned, protected and very large files. Please describe it by hand.')}
      </p>`,
    );
  }
  if (record?.item.withdrawn) {
    notices.push(
      html`<p class="notice">
        ${msg('This record is withdrawn. Publishing brings it back at the same address.')}
      </p>`,
    );
  }
  const left = store.memberships.filter(
    ({ id }) =>
      draft.communities.includes(id) &&
      store.publicationsIn(id).get(draft.recordId)?.item.withdrawn,
  );
  if (draft.conflict && !record?.item.withdrawn && left.length > 0) {
    const names = formatList(left.map((membership) => nameOf(store, membership)));
    notices.push(
      html`<p class="notice">
        ${msg(str`This record is withdrawn from ${names}. Publishing brings it back there.`)}
      </p>`,
    );
  }
  const [instead] = isRedirected(store, draft) ? store.memberships : [];
  if (instead) {
    notices.push(
      html`<p class="notice caution">
        ${msg(str`You have left the community that this was for. Publishing sends it to ${nameOf(store, instead)}.`)}
      </p>`,
    );
  }
  if (addsVersion(draft, record)) {
    const current = (contentOf(record)?.earlier.length ?? 0) + 1;
    notices.push(
      html`<p class="notice">
        ${msg(str`This becomes version ${current + 1}. Version ${current} and its files can still be read and cited.`)}
      </p>`,
    );
  }
  return notices;
}
