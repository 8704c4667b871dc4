import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { type Caching, CACHING_MODES } from '../../../core/vocabulary.ts';
import type { Draft } from '../../store/database.ts';
import { selectField, textField } from '../forms/fields.ts';
import { cachingEffects, cachingLabels, reviewLabels } from '../wording/vocabulary.ts';
import { type DraftForm, metadataField, problemAt } from './draft-form.ts';

export function hasFurtherDetails({ version, caching }: Draft): boolean {
  const { review, venue, volume, issue, pages, publisher, arxivId, url } = version.metadata;
  return [
    review,
    venue,
    volume,
    issue,
    pages,
    publisher,
    arxivId,
    url,
    version.embargo,
    caching,
  ].some(Boolean);
}

/** The fields that most papers can do without. `usual` is the archivelet's caching mode. */
export function furtherFields(form: DraftForm, usual: Caching): TemplateResult {
  const { version, caching } = form.draft;
  return html`<div class="stack">
    <div class="columns">
      ${textField(metadataField(form, 'venue', msg('Venue'), msg('The journal, conference or book.')))}
      ${selectField({ ...metadataField(form, 'review', msg('Review status')), choices: [['', msg('Not stated')], ...Object.entries(reviewLabels())] })}
    </div>
    <div class="columns narrow">
      ${textField(metadataField(form, 'volume', msg('Volume')))}
      ${textField(metadataField(form, 'issue', msg('Issue')))}
      ${textField(metadataField(form, 'pages', msg('Pages')))}
    </div>
    <div class="columns">
      ${textField(metadataField(form, 'publisher', msg('Publisher')))}
      ${textField(metadataField(form, 'arxivId', msg('arXiv id')))}
      ${textField(metadataField(form, 'url', msg('URL')))}
      ${textField({
        id: 'embargo',
        type: 'date',
        label: msg('Embargo until'),
        hint: msg(
          'Readers see only the description until this day. Embargoed files exist only in this browser, and are released when Kepler is next open here.',
        ),
        value: version.embargo,
        problem: problemAt(form, 'embargo'),
        onInput: (embargo) => form.edit('embargo', { embargo }),
      })}
      ${selectField({
        id: 'caching',
        label: msg('Copies of these files'),
        hint: cachingEffects()[caching ?? usual],
        value: caching ?? '',
        choices: [
          ['', msg(str`As usual (${cachingLabels()[usual]})`)],
          ...Object.entries(cachingLabels()),
        ],
        onInput: (value) =>
          form.edit('caching', { caching: CACHING_MODES.find((mode) => mode === value) ?? null }),
      })}
    </div>
  </div>`;
}
