import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Draft, StoredRecord } from '../../store/database.ts';
import { contentOf, needsDecision } from '../../store/drafts.ts';
import { addsVersion } from '../../store/publishing.ts';
import { hrefOf } from '../state/navigation.ts';

/** What publishing would do to the record that the draft belongs to. */
export function draftNotices(draft: Draft, record: StoredRecord | undefined): TemplateResult[] {
  const notices: TemplateResult[] = [];
  if (needsDecision(draft, record)) {
    const cause = draft.conflict
      ? msg(
          'This record changed on another device, so your edit was kept as this draft. Publish it to use your edit instead, or discard it.',
        )
      : msg(
          'This record has changed since you began this draft. Publishing puts the draft in place of those changes.',
        );
    notices.push(
      html`<p class="notice caution">
        ${cause}
        <a href=${hrefOf({ view: 'record', id: draft.recordId })}
          >${msg('See the record as it is now.')}</a
        >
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
