import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { DoiRow } from '../../doi/dois.ts';
import type { Messages } from '../../messages/en.ts';
import type { TaskContext } from './task.ts';

export const DOIS_PATH = '/admin/dois';

/** The cause in the administrator's language, and then DataCite's own words. */
export function faultText(t: Messages, { fault, reason }: DoiRow): Fragment {
  return fault !== null && html`${t.doi.faults[fault]} <span class="hint">${reason}</span>`;
}

/** The overview's line, if DOIs need the administrator. */
export function doiTasks({ t, dois, registrar }: TaskContext): [path: string, text: string][] {
  const { findable, hidden, failed } = dois.counts();
  if (registrar) return failed > 0 ? [[DOIS_PATH, t.doi.needAttention(failed)]] : [];
  return findable + hidden > 0 ? [['', t.doi.noAccount(findable + hidden)]] : [];
}
