// The lists of bibliographies: what each holds, what is left out of it, and the remarks on it.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { LeftOut, Target } from '../../../core/bibliography/reading.ts';
import type { Remark } from '../../../core/bibliography/remarks.ts';
import type { Profile } from '../../../core/community.ts';
import { withUnstatedOpen } from '../../../core/intake/arrivals.ts';
import { FIELD_IDS } from '../../../core/metadata/metadata.ts';
import type { Batch, Bibliography } from '../../import/batch.ts';
import { formatCount, formatList, locale } from '../wording/formats.ts';
import { describeRemark } from '../wording/remarks.ts';
import { fieldLabels } from '../wording/vocabulary.ts';
import type { Intake } from '../state/intake/intake.ts';
import { type Listing, note, placeOf, section } from './list-parts.ts';
import type { Part } from '../blocks/part.ts';

function targetsIn({ extraFields }: Profile): [Target, string][] {
  const labels = fieldLabels();
  const targets: [Target, string][] = [
    ...FIELD_IDS.map((field): [Target, string] => [field, labels[field]]),
    ...extraFields.map(({ id, label }): [Target, string] => [`extra.${id}`, label]),
    ['embargo', labels.embargo],
    ['fileName', msg('File name')],
  ];
  return [['', msg('Leave out')], ...targets.sort(([, a], [, b]) => a.localeCompare(b, locale()))];
}

function example(leftOut: LeftOut | undefined): Part {
  if (!leftOut) return nothing;
  const { count, example: value } = leftOut;
  return html`<span class="small muted"
    >${msg(str`Entries: ${formatCount(count)}, such as “${value}”`)}</span
  >`;
}

function columnChoices(source: Bibliography, profile: Profile, intake: Intake): TemplateResult[] {
  const targets = targetsIn(profile);
  const chosen = new Map(Object.entries(intake.remapping.get(source.id) ?? {}));
  return (source.columns ?? []).map(({ heading, target }) => {
    const current = chosen.get(heading) ?? target;
    const choose = ({ target: select }: Event): void =>
      intake.mapColumn(source, heading, (select as HTMLSelectElement).value as Target);
    return html`<li>
      <p><span>${heading}</span> ${example(source.leftOut.find(({ name }) => name === heading))}</p>
      <select
        class="compact"
        aria-label=${msg(str`Field for the column “${heading}”`)}
        @change=${choose}
      >
        ${targets.map(([id, label]) => html`<option value=${id} .selected=${id === current}>${label}</option>`)}
      </select>
    </li>`;
  });
}

function details(source: Bibliography, profile: Profile, intake: Intake): Part {
  const { columns, leftOut } = source;
  if (!columns && leftOut.length === 0) return nothing;
  const rows = columns
    ? columnChoices(source, profile, intake)
    : leftOut.map(
        (each) =>
          html`<li>
            <p><span>${each.name}</span> ${example(each)}</p>
          </li>`,
      );
  return html`<details>
    <summary class="small">
      ${columns ? msg('Choose a field for each column') : msg('Show examples')}
    </summary>
    <ul class="columns">
      ${rows}
    </ul>
  </details>`;
}

function unstatedNote({ id, entries }: Bibliography, intake: Intake): Part {
  const count = entries.flatMap(({ arrival }) => arrival?.unstated ?? []).length;
  if (count === 0) return nothing;
  const open = (): void => {
    const { batch } = intake;
    const bibliographies = batch?.bibliographies.map((each) =>
      each.id === id ? { ...each, entries: each.entries.map(withUnstatedOpen) } : each,
    );
    intake.update(batch && bibliographies && { batch: { ...batch, bibliographies } });
  };
  return html`<p class="notice caution small">
    ${msg(str`Files that stay closed, since the export does not say who could read them: ${formatCount(count)}.`)}
    <button class="compact" @click=${open}>${msg('They were public: open them')}</button>
  </p>`;
}

export function sourceList({ store, batch }: Listing, intake: Intake): Part {
  return section(msg('Bibliographies'), batch.bibliographies, (source) => {
    const { file, entries, leftOut, failed } = source;
    const { name } = file;
    const names = formatList(leftOut.map((each) => each.name));
    const summary =
      entries.length > 0
        ? msg(str`Entries in “${name}”: ${formatCount(entries.length)}`)
        : msg(str`Nothing is taken from “${name}”.`);
    return html`<div class="remark">
      <div class="entry">
        <p class="citation">${summary}</p>
        <button
          class="quiet compact inline"
          aria-description=${name}
          @click=${() => intake.addAsPlainFile(source)}
        >
          ${msg('Add it as a plain file instead')}
        </button>
      </div>
      ${note(failed && msg('It could not be read as a bibliography. If it is large, export it in several parts.'))}
      ${unstatedNote(source, intake)} ${note(names && msg(str`Left out: ${names}`))}
      ${details(source, store.profile, intake)}
    </div>`;
  });
}

interface Placed {
  source: string;
  remark: Remark;
  title?: string;
}

function remarkList(heading: string, batch: Batch, remarks: Placed[]): Part {
  return section(heading, remarks, ({ source, remark, title }) => {
    const isOfFile = remark.reason === 'other-format' || remark.reason === 'too-large';
    const place = isOfFile
      ? batch.bibliographies.find(({ id }) => id === source)?.file.name
      : placeOf(batch, source, remark.line);
    return html`<div class="remark">
      ${note([place, title].filter(Boolean).join(' · '))}
      <p>${describeRemark(remark)}</p>
    </div>`;
  });
}

export function unreadableList({ batch }: Listing): Part {
  const remarks = batch.bibliographies.flatMap(({ id, unreadable }) =>
    unreadable.map((remark) => ({ source: id, remark })),
  );
  return remarkList(msg('Could not be read'), batch, remarks);
}

/** A restriction is shown with its entry instead. */
export function noteList({ batch }: Listing): Part {
  const remarks = batch.bibliographies
    .flatMap(({ entries }) => entries)
    .flatMap(({ source, notes, metadata: { title } }) =>
      notes.map((remark) => ({ source, remark, title })),
    )
    .filter(({ remark }) => remark.reason !== 'closed' && remark.reason !== 'embargoed');
  return remarkList(msg('Read with a remark'), batch, remarks);
}
