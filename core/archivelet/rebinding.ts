import { type Contact, createIdentity, type Identity } from '../identity.ts';
import { TunnelClient } from '../tunnel/client.ts';
import type { Welcome } from '../tunnel/events.ts';
import { keyringFor, takeKeyring } from './keyring.ts';
import { changeMembership, changeSettings, deviceOf } from './memberships.ts';
import { KeyRefused } from './recovery-key.ts';
import { firstCaching } from './standard.ts';
import type { Store } from './store.ts';

/** A login must give a contact. The registry ignores this one, and answers with the real one. */
const NOBODY: Contact = { name: '?', email: 'nobody@example.invalid' };

/** Throws if this device has published as another archivelet. */
function checkRoomFor({ allMemberships, records }: Store, id: string): void {
  const isOurs = allMemberships.some(({ identity }) => identity.id === id);
  if (!isOurs && records.size > 0) throw new KeyRefused('other-archivelet');
}

/**
 * The link works once, so its key is stored before the relay hears of it. If the answer is then
 * lost, the same key can try again.
 */
export async function prepareRebind(store: Store, id: string, token: string): Promise<void> {
  checkRoomFor(store, id);
  if (store.settings.rebind?.token === token) return;
  const identity = { ...(await createIdentity(NOBODY)), id };
  await changeSettings(store, { rebind: { token, identity } });
}

/** Takes the identity whose key the relay has just accepted. */
function completeRebind(store: Store, origin: string, accepted: Identity): Promise<void> {
  return store.write((writer) => {
    const present = writer.all('memberships').find(({ identity }) => identity.id === accepted.id);
    const { publicKey, privateKey } = accepted;
    const fresh = keyringFor(origin, accepted, firstCaching(store.profile));
    if (present) {
      const identity = { ...present.identity, publicKey, privateKey };
      changeMembership(writer, present.id, { identity, registered: true, sealed: undefined });
    } else if (!takeKeyring(writer, fresh, 'recovering', store)) {
      throw new KeyRefused('other-archivelet');
    }
    writer.putSettings({ rebind: undefined, recoveryKeySaved: false });
  });
}

/** Binds a new key on a connection of its own, so that a refusal disturbs nothing on this device. */
export async function rebind(store: Store, identity: Identity, token: string): Promise<void> {
  checkRoomFor(store, identity.id);
  const own = store.allMemberships.find((each) => each.identity.id === identity.id);
  const origin = own?.origin ?? store.origin;
  const about = { contactChanged: false, device: await deviceOf(store), rebind: token };
  const client = new TunnelClient(origin, () => Promise.resolve({ status: 'failed' }));
  const { contact } = await new Promise<Welcome>((resolve, reject) => {
    client.socket
      .on('challenge', (challenge) => resolve(client.login(challenge, identity, about)))
      .on('connect_error', reject)
      .on('disconnect', reject)
      .connect();
  }).finally(() => client.socket.disconnect());
  await completeRebind(store, origin, { ...identity, ...contact });
}
