import { msg, str } from '@lit/localize';
import { css, type CSSResult, html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { Memo } from '../../../core/archivelet/memo.ts';
import { fold } from '../../../core/intake/likeness.ts';
import { filledNote, needNote } from '../forms/fields.ts';
import { formatCount } from '../wording/formats.ts';
import { type DraftForm, needAt, problemAt } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

const PATH = 'metadata.subjects';
/** Up to here, a vocabulary is shown whole and needs no search. */
const FEW = 16;
const MATCHES_SHOWN = 50;

function isSame(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function toggle(form: DraftForm, term: string): void {
  const { subjects } = form.draft.version.metadata;
  const others = subjects.filter((subject) => !isSame(subject, term));
  const chosen = others.length < subjects.length ? others : [...subjects, term];
  form.edit(PATH, { metadata: { subjects: chosen } });
}

function termBox(form: DraftForm, term: string): TemplateResult {
  const chosen = form.draft.version.metadata.subjects.some((subject) => isSame(subject, term));
  return html`<label dir="auto">
    <input type="checkbox" .checked=${live(chosen)} @change=${() => toggle(form, term)} />
    ${term}
  </label>`;
}

function chip(form: DraftForm, subject: string, listed: boolean): TemplateResult {
  const remove = (): void => {
    toggle(form, subject);
    form.focusOn('.subjects input');
  };
  const text = listed ? subject : msg(str`${subject} (not allowed here)`);
  return html`<button
    class="compact chip ${listed ? '' : 'stray'}"
    aria-label=${msg(str`Remove ${text}`)}
    @click=${remove}
  >
    ${text} <span aria-hidden="true">✕</span>
  </button>`;
}

/** A choice among the community's terms. */
export class SubjectPicker {
  readonly #editor: ReactiveElement;
  readonly #matches = new Memo<string[]>();
  #query = '';

  constructor(editor: ReactiveElement) {
    this.#editor = editor;
  }

  /** Nothing where the community lists no terms, and any words will do. */
  render(form: DraftForm): Part | undefined {
    const { subjects } = form.draft.version.metadata;
    const { subjects: terms } = form.profile;
    if (terms.length === 0) return undefined;
    const filled = form.draft.filled.includes('subjects');
    const problem = problemAt(form, PATH);
    const few = terms.length <= FEW;
    const chips = subjects.filter(Boolean).flatMap((subject) => {
      const listed = terms.some((term) => isSame(term, subject));
      return few && listed ? [] : [chip(form, subject, listed)];
    });
    return html`<div
      class="subjects whole stack tight"
      role="group"
      aria-labelledby="subjects-name"
    >
      <div class="caption">
        <span id="subjects-name">${msg('Subjects')}</span>${needNote(needAt(form, 'subjects'))}
      </div>
      ${few ? html`<div class="terms">${terms.map((term) => termBox(form, term))}</div>` : this.#search(form)}
      ${chips.length > 0 ? html`<div class="row">${chips}</div>` : nothing}
      ${problem ? html`<p class="problem small" tabindex="-1">${problem}</p>` : nothing}
      ${filled && !problem ? filledNote() : nothing}
    </div>`;
  }

  #search(form: DraftForm): TemplateResult {
    const { subjects: terms } = form.profile;
    const matches = this.#matches.of([terms, this.#query], () => this.#find(terms));
    const shown = matches.slice(0, MATCHES_SHOWN);
    const type = ({ target }: { target: HTMLInputElement }): void => {
      this.#query = target.value;
      this.#editor.requestUpdate();
    };
    const chooseFirst = ({ key, isComposing }: KeyboardEvent): void => {
      if (key === 'Enter' && !isComposing && this.#query && shown[0]) toggle(form, shown[0]);
    };
    const tally =
      shown.length < matches.length
        ? msg(
            str`The first ${formatCount(shown.length)} of ${formatCount(matches.length)}. Type to narrow the list.`,
          )
        : nothing;
    return html`<input
        type="search"
        aria-label=${msg('Find a term')}
        placeholder=${msg('Find a term')}
        @input=${type}
        @keydown=${chooseFirst}
      />
      <div class="terms many" ?hidden=${shown.length === 0}>
        ${shown.map((term) => termBox(form, term))}
      </div>
      <p class="small muted" aria-live="polite">
        ${shown.length === 0 ? msg('No term matches.') : tally}
      </p>`;
  }

  /** The terms that hold every word typed. Those that begin with the first word come first. */
  #find(terms: string[]): string[] {
    const words = fold(this.#query).split(/\s+/).filter(Boolean);
    const leads = (folded: string): number => Number(folded.startsWith(words[0] ?? ''));
    return terms
      .map((term) => ({ term, folded: fold(term) }))
      .filter(({ folded }) => words.every((word) => folded.includes(word)))
      .sort((a, b) => leads(b.folded) - leads(a.folded))
      .map(({ term }) => term);
  }
}

export const subjectStyles: CSSResult = css`
  .subjects .caption {
    margin: 0;
  }
  .terms {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr));
    column-gap: 1rem;
  }
  .terms.many {
    /* Half a row shows that there is more. */
    max-height: 12.3rem;
    padding: 0.35rem 0.75rem;
    overflow-y: auto;
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .terms label {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    padding-block: 0.3rem;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .terms input {
    flex: none;
    margin: 0;
  }
  .chip {
    border-color: transparent;
    background: var(--accent-wash);
    overflow-wrap: anywhere;
  }
  .chip.stray {
    background: var(--bad-wash);
  }
`;
