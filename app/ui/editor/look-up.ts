import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { same } from '../../../core/metadata/canonical.ts';
import { welcomed } from '../../../core/archivelet/standard.ts';
import { isDoi } from '../../../core/identifiers.ts';
import { FIELD_IDS, isBlank, type Metadata, type Person } from '../../../core/metadata/metadata.ts';
import { tidyDoi } from '../../../core/text/find-identifiers.ts';
import { lookUpDoi, type LookUpFault } from '../../import/doi.ts';
import { surnameOf } from '../../../core/intake/likeness.ts';
import { textField } from '../forms/fields.ts';
import type { ArchiveletElement } from '../state/archivelet-element.ts';
import { type DraftForm, metadataField, needAt, shows } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

type Field = keyof Metadata;

/** The DOI is the author's own already. The others describe their file, of which a DOI knows nothing. */
const NEVER_FILLED: readonly Field[] = ['doi', 'licence', 'review', 'textVersion'];
const FILLED = [...FIELD_IDS, 'extra' as const].filter((field) => !NEVER_FILLED.includes(field));

type Fault = LookUpFault | 'malformed';

function describeFault(fault: Fault): string {
  return {
    malformed: msg('A DOI looks like 10.1234/abcd.'),
    unknown: msg('doi.org does not know this DOI. Check it for a typing mistake.'),
    undescribed: msg(
      'The registry of this DOI gives no description. Please fill the form by hand.',
    ),
    busy: msg('The registry of this DOI is not answering just now. Please try again later.'),
    unreachable: msg(
      'The look-up failed. Either there is no connection, or the registry of this DOI does not answer browsers.',
    ),
  }[fault];
}

function pick(metadata: Metadata, fields: Field[]): Partial<Metadata> {
  return Object.fromEntries(fields.map((field) => [field, metadata[field]]));
}

function agree(a: Metadata, b: Metadata, field: Field): boolean {
  return same(a[field], b[field]);
}

/** Registries often lack the iDs and affiliations that the author has given already. */
function withKnownDetails(found: Person[], known: Person[]): Person[] {
  return found.map((creator) => {
    const isNamesake = ({ name }: Person): boolean => surnameOf(name) === surnameOf(creator.name);
    const [own, other] = known.filter(isNamesake);
    if (!own || other || found.filter(isNamesake).length > 1) return creator;
    // A ROR id belongs to its affiliation.
    const { ror: _registered, ...person } = creator;
    const { affiliation, ror } = own.affiliation || own.ror ? own : creator;
    return { ...person, orcid: own.orcid || creator.orcid, affiliation, ...(ror && { ror }) };
  });
}

/** The DOI field, with the button that fills the form from it. */
export class LookUp {
  readonly #editor: ArchiveletElement;
  #state: 'idle' | 'asking' | { fault: Fault } | { undo: () => void } = 'idle';

  constructor(editor: ArchiveletElement) {
    this.#editor = editor;
  }

  render(form: DraftForm): Part {
    if (!shows(form, 'doi')) return nothing;
    const hint =
      needAt(form, 'doi') === 'optional'
        ? msg('Optional. Look up asks doi.org for the details, and fills the form with them.')
        : msg('Look up asks doi.org for the details, and fills the form with them.');
    return html`<div class="look-up">
      ${textField({ ...metadataField(form, 'doi'), hint })}
      <button aria-disabled=${this.#state === 'asking'} @click=${() => this.#ask(form)}>
        ${msg('Look up')}
      </button>
      <div aria-live="polite">${this.#outcome()}</div>
    </div>`;
  }

  #outcome(): Part {
    const state = this.#state;
    if (state === 'idle') return nothing;
    if (state === 'asking') return html`<p class="notice">${msg('Asking doi.org…')}</p>`;
    if ('fault' in state) return html`<p class="notice bad">${describeFault(state.fault)}</p>`;
    return html`<div class="notice good row">
      <p>${msg('The form now says what is registered for this DOI.')}</p>
      <button class="compact" @click=${state.undo}>${msg('Undo')}</button>
    </div>`;
  }

  async #ask(form: DraftForm): Promise<void> {
    if (this.#state === 'asking') return;
    const before = form.draft.version.metadata;
    const doi = tidyDoi(before.doi);
    this.#state = 'asking';
    this.#editor.requestUpdate();
    const found = isDoi(doi) ? await lookUpDoi(doi) : 'malformed';
    this.#state = typeof found === 'string' ? { fault: found } : this.#fill(form, found);
    this.#editor.requestUpdate();
  }

  /** Neither filling nor undoing touches a field that the author has typed in meanwhile. */
  #fill(form: DraftForm, registered: Metadata): 'idle' | { undo: () => void } {
    const current = (): Metadata | undefined =>
      this.#editor.archivelet.autosave.draft(form.draft.id)?.version.metadata;
    const before = form.draft.version.metadata;
    const now = current();
    if (now?.doi !== before.doi) return 'idle';
    const creators = withKnownDetails(registered.creators, before.creators);
    const welcome = welcomed({ ...registered, creators }, form.profile);
    const extra = welcome.extra && { ...before.extra, ...welcome.extra };
    const found = { ...before, ...welcome, extra };
    const filled = FILLED.filter(
      (field) => !isBlank(found[field]) && agree(now, before, field) && !agree(now, found, field),
    );
    form.edit('metadata', { metadata: pick(found, filled), filled });
    const undo = (): void => {
      const untouched = filled.filter((field) => agree(current() ?? found, found, field));
      this.#state = 'idle';
      form.edit('metadata', {
        metadata: pick(before, untouched),
        filled: untouched.filter((field) => form.draft.filled.includes(field)),
      });
      form.focusOn('#doi');
    };
    return { undo };
  }
}
