import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { formatCount } from '../wording/formats.ts';
import type { Intake } from '../state/intake/intake.ts';

/** Stands in for the view that the files will open. */
export function readingView({ waiting, progress }: Intake): TemplateResult {
  const { name, done, total } = progress;
  const heading =
    total > 1 ? msg(str`Reading ${formatCount(waiting.size)} files…`) : msg('Reading your file…');
  return html`<div class="reading stack">
    <h1 id="reading">${heading}</h1>
    <p class="muted">${name}</p>
    ${
      done > 0
        ? html`<progress aria-labelledby="reading" max=${total} value=${done}></progress>`
        : html`<progress aria-labelledby="reading"></progress>`
    }
  </div>`;
}
