import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { type DoiOption, doiOptions, doisOf } from '../../../core/archivelet/dois.ts';
import { targetsOf } from '../../../core/archivelet/publishing.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { earnsDoi, looksReserved, otherDoi } from '../../../core/doi.ts';
import { tidyDoi } from '../../../core/text/find-identifiers.ts';
import { nameOf } from '../wording/community-names.ts';
import { doiLine } from '../record/record-dois.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

function reservation(name: string, reserved: string | undefined): TemplateResult {
  if (!reserved) {
    return html`<p class="notice small">
      ${msg(str`This record gets a DOI from ${name}. It shows here once this browser has connected there.`)}
    </p>`;
  }
  return html`<div class="notice stack tight">
    <p>${msg(str`Reserved DOI from ${name}:`)} <strong class="reserved">${reserved}</strong></p>
    <p class="small">
      ${msg('You can print it in your file, and attach that to this draft. It works once readers can see the record. From then on the title and authors stay on its page, even if you withdraw it.')}
    </p>
  </div>`;
}

function optionPart(store: Store, form: DraftForm, option: DoiOption): Part {
  const { membership, rules, reserved } = option;
  const { metadata, doiPrefix } = form.draft.version;
  const name = nameOf(store, membership);
  const candidate = { metadata: { type: metadata.type, doi: tidyDoi(metadata.doi) }, doiPrefix };
  const other = otherDoi(candidate.metadata, reserved);
  // A record that came from an export has such a DOI by right, so only a new one is doubted.
  if (looksReserved(other, rules.prefix) && other !== form.draft.base?.version.metadata.doi) {
    return html`<p class="notice caution small">
      ${msg('This DOI looks like one that was reserved for another record. It works only for that one, so attach your file to the draft that reserved it.')}
    </p>`;
  }
  if (other) {
    return doiPrefix === rules.prefix
      ? html`<p class="notice small">
          ${msg(str`This record has a DOI already, so it gets none from ${name}.`)}
        </p>`
      : nothing;
  }
  const earns = earnsDoi(rules, candidate, reserved ?? '');
  const isChoice = rules.onRequest && !rules.types.includes(metadata.type) && !metadata.doi;
  const choose = (): void => form.edit('doiPrefix', { doiPrefix: earns ? '' : rules.prefix });
  return html`${
    isChoice
      ? html`<label class="row">
          <input type="checkbox" .checked=${live(earns)} @change=${choose} />
          ${msg(str`Get a DOI from ${name}`)}
        </label>`
      : nothing
  }
  ${earns ? reservation(name, reserved) : nothing}`;
}

/** The DOI that each of a draft's communities has given it, has reserved for it, or offers. */
export function doiRequest(store: Store, form: DraftForm): Part[] {
  const { draft } = form;
  const given = doisOf(store, draft.recordId).filter(({ registered }) => registered);
  const options = doiOptions(store, targetsOf(store, draft), draft.recordId).filter(
    ({ membership }) => !given.some((doi) => doi.membership === membership),
  );
  return [
    ...given.map((doi) => doiLine(store, doi)),
    ...options.map((option) => optionPart(store, form, option)),
  ];
}
