import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { changeSettings, writeRecoveryKey } from '../../store/account.ts';
import { download } from '../forms/download.ts';
import type { Archivelet } from '../state/archivelet.ts';

async function saveKey({ store, community }: Archivelet): Promise<void> {
  const { identity, settings } = store;
  if (!identity) return;
  const text = writeRecoveryKey({ identity, caching: settings.caching }, community);
  download(new File([text], `kepler-recovery-${identity.id}.json`, { type: 'application/json' }));
  await changeSettings(store, { recoveryKeySaved: true });
}

export function saveKeyButton(archivelet: Archivelet): TemplateResult {
  return html`<button @click=${() => archivelet.write(() => saveKey(archivelet))}>
    ${msg('Save recovery key')}
  </button>`;
}
