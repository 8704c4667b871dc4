import { msg, str } from '@lit/localize';
import { css, type CSSResult, html, type TemplateResult } from 'lit';
import { messageOf } from '../../../core/user-error.ts';
import { download } from '../forms/download.ts';
import type { Archivelet } from '../state/archivelet.ts';
import type { Notice } from '../state/notices.ts';
import { formatCount } from '../wording/formats.ts';
import { describeMissingCode } from '../wording/missing-code.ts';
import type { ExportFormat } from './export.ts';
import { firstServed } from './first-served.ts';
import { describeGateway, gatewayFields } from './gateway.ts';
import type { Row } from './rows.ts';

function outcome(rows: Row[], all: Row[]): string {
  const [count, left] = [formatCount(rows.length), formatCount(all.length - rows.length)];
  const text =
    rows.length === all.length
      ? msg(str`Records exported: ${count}.`)
      : msg(str`Records exported: ${count}. Left out, because they are not published: ${left}.`);
  const hasFiles = rows.some(({ version }) => version.files.length > 0);
  return hasFiles ? `${text} ${msg('Only a backup holds their files.')}` : text;
}

async function save(archivelet: Archivelet, format: ExportFormat, all: Row[]): Promise<void> {
  const { store, community, notices } = archivelet;
  // A static repository is made to be put on the web, so it holds nothing private.
  const rows = format === 'static' ? all.filter(({ id }) => firstServed(store, id)) : all;
  if (!store.identity) return;
  if (rows.length === 0) {
    const text = msg('A static repository holds only published records, and none is among these.');
    return notices.add({ tone: 'bad', text });
  }
  try {
    const { describeLosses, exportFile } = await import('./export.ts');
    download(await exportFile(format, rows, store, store.identity, community));
    const where = format === 'static' ? ` ${describeGateway()}` : '';
    const done: Notice = { tone: 'good', text: outcome(rows, all) + where };
    // Checking ten thousand records takes seconds, so the news of the download does not wait.
    notices.add(done);
    const items = await describeLosses(format, rows);
    if (items.length === 0) return;
    notices.dismiss(done);
    notices.add({
      ...done,
      text: `${done.text} ${msg('This format leaves out or changes:')}`,
      items,
    });
  } catch (error) {
    const text =
      describeMissingCode(error) ??
      msg(str`The export failed. The browser said: ${messageOf(error)}`);
    notices.add({ tone: 'bad', text });
  }
}

export function exportMenu(archivelet: Archivelet, label: string, rows: Row[]): TemplateResult {
  const choice = (format: ExportFormat, name: string): TemplateResult =>
    html`<button
      class="quiet"
      popovertarget="formats"
      popovertargetaction="hide"
      @click=${() => save(archivelet, format, rows)}
    >
      ${name}
    </button>`;
  return html`<button
      id="export"
      class="compact"
      popovertarget="formats"
      ?disabled=${rows.length === 0}
    >
      ${label}
    </button>
    <div id="formats" popover>
      ${choice('bibtex', 'BibTeX')} ${choice('ris', 'RIS')} ${choice('csl-json', 'CSL-JSON')}
      ${choice('static', msg('OAI static repository'))} ${gatewayFields()}
    </div>`;
}

export const exportStyles: CSSResult = css`
  #export {
    anchor-name: --export;
  }
  #formats {
    padding: 0.35rem;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: var(--surface);
  }
  #formats button {
    display: flex;
    justify-content: start;
    width: 100%;
  }
  #formats details {
    padding: 0.25rem 0.75rem;
    color: var(--muted);
    font-size: 0.875rem;
  }
  #formats :is(label, input) {
    display: block;
    width: min(18rem, 70vw);
    margin-block: 0.35rem;
  }
  @supports (position-area: bottom) {
    #formats {
      position-anchor: --export;
      position-area: bottom span-left;
      position-try-fallbacks: flip-inline, flip-block;
      margin: 0.25rem 0;
    }
  }
`;
