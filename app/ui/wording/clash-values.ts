import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { fieldsOf } from '../../../core/archivelet/fields.ts';
import { FIELD_SPECS } from '../../../core/metadata/metadata.ts';
import { isPlain } from '../../../core/metadata/spec.ts';
import { NO_END, type Version } from '../../../core/record.ts';
import { isPartialDate } from '../../../core/time.ts';
import { formatDate, formatSize } from './formats.ts';
import { describeAccess, describeField } from './values.ts';
import { differenceOf } from './difference.ts';

const CONTEXT_WORDS = 15;
const CONTEXT_LINES = 3;

function rowAt(path: string): (typeof FIELD_SPECS)[number] | undefined {
  return FIELD_SPECS.find(([field]) => path === `metadata.${field}`);
}

/** The lines of a field that is a list. */
function linesOf(path: string, { metadata, files }: Version, other: Version): string[] | undefined {
  const [field, spec] = rowAt(path) ?? [];
  if (field && spec && !isPlain(spec)) return describeField(metadata, field);
  if (path !== 'files') return undefined;
  return files.map(({ name, size, sha256, embargo }) => {
    const line = [name, formatSize(size), embargo && describeAccess(embargo)]
      .filter(Boolean)
      .join(' · ');
    // Two files may look alike in name and size.
    const hasTwin = other.files.some(
      (file) =>
        file.name === name && formatSize(file.size) === formatSize(size) && file.sha256 !== sha256,
    );
    return hasTwin ? msg(str`${line} · checksum ${sha256.slice(0, 6)}`) : line;
  });
}

/** A choice or a day in words. Free text has none. */
function labelOfValue(path: string, { metadata, embargo }: Version): string | undefined {
  if (path === 'embargo') {
    if (!embargo) return msg('No embargo');
    return isPartialDate(embargo) && embargo !== NO_END
      ? formatDate(embargo)
      : describeAccess(embargo);
  }
  const [field] = rowAt(path) ?? [];
  if (!field) return undefined;
  if (field === 'licence' && !metadata.licence) return msg('All rights reserved');
  const [label = ''] = describeField(metadata, field);
  return label === metadata[field] ? undefined : label;
}

function wordsOf(path: string, version: Version): string[] {
  const label = labelOfValue(path, version);
  if (label !== undefined) return label ? [label] : [];
  const value = fieldsOf(version).get(path);
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return Array.from(
    new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text),
    ({ segment }) => segment,
  );
}

/** One side of a clash, with what the other side lacks marked. */
export function clashValue(path: string, own: Version, other: Version): TemplateResult {
  const lines = linesOf(path, own, other);
  const parts = lines ?? wordsOf(path, own);
  if (parts.length === 0) return html`<p class="muted">${msg('Nothing')}</p>`;
  const { before, changed, after, cut } = lines
    ? differenceOf(lines, linesOf(path, other, own) ?? [], CONTEXT_LINES)
    : // Spaces are parts too.
      differenceOf(parts, wordsOf(path, other), 2 * CONTEXT_WORDS);
  const [start, end] = cut.map((left) => (left ? ['…'] : []));
  const [lead, rest] = [
    [...(start ?? []), ...before],
    [...after, ...(end ?? [])],
  ];
  if (!lines) {
    const marked = changed.length > 0 ? html`<mark>${changed.join('')}</mark>` : nothing;
    return html`<p class="value" dir="auto">${lead.join('')}${marked}${rest.join('')}</p>`;
  }
  const plain = (line: string): TemplateResult => html`<li dir="auto">${line}</li>`;
  return html`<ul class="value">
    ${lead.map(plain)} ${changed.map((line) => html`<li dir="auto"><mark>${line}</mark></li>`)}
    ${rest.map(plain)}
  </ul>`;
}
