import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { changeSettings, writeRecoveryKey } from '../../store/account.ts';
import type { Archivelet } from '../state/archivelet.ts';

/** Some browsers read a download's URL only after asking where to save it. */
const URL_LIFETIME_MS = 600_000;

async function saveKey({ store, community }: Archivelet): Promise<void> {
  const { identity, settings } = store;
  if (!identity) return;
  const text = writeRecoveryKey({ identity, caching: settings.caching }, community);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  const download = `kepler-recovery-${identity.id}.json`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
  await changeSettings(store, { recoveryKeySaved: true });
}

export function saveKeyButton(archivelet: Archivelet): TemplateResult {
  return html`<button @click=${() => archivelet.write(() => saveKey(archivelet))}>
    ${msg('Save recovery key')}
  </button>`;
}
