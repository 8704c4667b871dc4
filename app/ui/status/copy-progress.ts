import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { FileEntry } from '../../../core/record.ts';

export function copyProgress(file: FileEntry, received: number): TemplateResult {
  return html`<progress
    aria-label=${msg('Copy to the portal')}
    max=${file.size || 1}
    value=${received}
  ></progress>`;
}
