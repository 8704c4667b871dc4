import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { GivenDoi } from '../../../core/archivelet/dois.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { doiUrl } from '../../../core/identifiers.ts';
import { nameOf } from '../wording/community-names.ts';

export function doiLine(store: Store, { name, registered, membership }: GivenDoi): TemplateResult {
  const community = nameOf(store, membership);
  return html`<p class="small">
    <span class="muted">${msg(str`DOI from ${community}:`)}</span>
    ${
      registered
        ? html`<a href=${doiUrl(name)} target="_blank" rel="noreferrer">${name}</a>`
        : html`${name} <span class="muted">${msg('It is not registered yet.')}</span>`
    }
  </p>`;
}

export function describeLastingCitation(): string {
  return msg(
    'A DOI cannot be deleted, so the page that it leads to keeps the title and authors, and no files.',
  );
}
