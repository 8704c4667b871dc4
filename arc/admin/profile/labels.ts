import type { Field } from '../../../core/community.ts';
import { DOCUMENT_TYPE_IDS } from '../../../core/vocabulary.ts';
import type { Messages } from '../../messages/en.ts';

export function fieldLabel(t: Messages, field: Field): string {
  return field === 'files' ? t.record.files : t.formField(field);
}

export function typeLabels(t: Messages): Record<string, string> {
  return Object.fromEntries(DOCUMENT_TYPE_IDS.map((type) => [type, t.type(type)]));
}
