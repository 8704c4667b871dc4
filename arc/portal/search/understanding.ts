import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { Understanding } from '../../search/query.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { searchPath, type SearchState } from '../query/state.ts';

/** The reader's text with each correction in the place of its word. */
export function correctedText(text: string, { corrections }: Understanding): string {
  const right = new Map(corrections.map(({ typed, word }) => [typed, word]));
  return text
    .trim()
    .replace(/[\p{L}\p{M}]+/gu, (word) => right.get(word.toLowerCase().normalize('NFKC')) ?? word);
}

/** Says where the hits are not just what was asked for, with a way to ask for just that. */
export function understandingNote(
  { t }: RequestContext,
  state: SearchState,
  read: Understanding,
): Fragment {
  const link = (match: SearchState['match'], label: string): Fragment =>
    html`<a href="${searchPath({ ...state, match })}">${label}</a>`;
  const notes = [
    read.corrections.length > 0 &&
      link('typed', t.search.asTyped(shortened(state.text.trim(), 120))),
    read.byMostWords && html`${t.search.byMostWords} ${link('all', t.search.allWords)}`,
  ];
  return notes.filter(Boolean).map((note) => html`<p class="understanding">${note}</p>`);
}
