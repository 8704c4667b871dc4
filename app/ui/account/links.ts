import { msg } from '@lit/localize';
import { changeSettings, KeyRefused } from '../../store/account.ts';
import { type Pass, passIn, prepareRebind } from '../../store/passes.ts';
import type { Archivelet } from '../state/archivelet.ts';

export function describeOtherArchivelet(): string {
  return msg(
    'That link is for another archivelet, and this browser already holds published work. Open it in another browser or profile.',
  );
}

export async function takePass({ store, notices }: Archivelet, pass: Pass): Promise<void> {
  if (pass.kind === 'invitation') return changeSettings(store, { invitation: pass.token });
  if (pass.kind === 'damaged') {
    const text = msg('That link is incomplete. Please copy all of it, and try again.');
    return notices.add({ tone: 'bad', text });
  }
  try {
    await prepareRebind(store, pass.id, pass.token);
  } catch (error) {
    if (!(error instanceof KeyRefused)) throw error;
    notices.add({ tone: 'bad', text: describeOtherArchivelet() });
  }
}

/** Moves the token of an administrator's link from the address bar and the history to the store. */
export function takeOpenedLinks(archivelet: Archivelet): void {
  const take = (): void => {
    const pass = passIn(location.hash);
    if (!pass) return;
    archivelet.navigation.replace({ view: 'library' });
    void archivelet.write(() => takePass(archivelet, pass));
  };
  window.addEventListener('hashchange', take);
  take();
}
