import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { HarvestReport, LoggedHarvest } from '../../catalogue/harvest-log.ts';
import { badge } from '../../web/blocks.ts';
import { figure, when } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';

function tally({ sources }: Messages, report: HarvestReport): string {
  const kinds = ['added', 'updated', 'removed', 'unchanged', 'echoes'] as const;
  return kinds
    .filter((kind) => report[kind] > 0)
    .map((kind) => `${figure(report[kind])} ${sources.tally[kind]}`)
    .join(', ');
}

function skips(t: Messages, { skipped, skips: first }: HarvestReport): Fragment {
  return (
    skipped > 0 &&
    html`<details>
      <summary>${t.sources.skipped(skipped)}</summary>
      <ul>
        ${first.map(
          ({ identifier, reason }) =>
            html`<li><code>${identifier || t.sources.noIdentifier}</code>: ${reason}</li>`,
        )}
        ${skipped > first.length && html`<li>${t.sources.moreSkipped(skipped - first.length)}</li>`}
      </ul>
    </details>`
  );
}

function verdict(t: Messages, { ended, report }: LoggedHarvest): Markup {
  if (ended === null) return badge('caution', t.sources.cutShort);
  if (report.error) return badge('bad', t.sources.stopped);
  return report.warning || report.skipped > 0
    ? badge('caution', t.sources.inPart)
    : badge('good', t.sources.complete);
}

/** Harvests that are over, and what came of each. */
export function history(context: AdminContext, harvests: LoggedHarvest[]): Markup {
  const { t } = context;
  const entry = (harvest: LoggedHarvest): Markup => {
    const { started, report } = harvest;
    const nothing = report.received === 0 && !report.error && t.sources.nothingNew;
    return html`<li>
      <p class="row">
        ${verdict(t, harvest)} <span>${tally(t, report) || nothing}</span>
        <span class="muted">${when(context, started)}</span>
      </p>
      ${[report.error, report.warning].map((text) => text && html`<p>${t.reworded(text)}</p>`)}
      ${skips(t, report)}
    </li>`;
  };
  return html`<ol class="entries">
    ${harvests.map(entry)}
  </ol>`;
}
