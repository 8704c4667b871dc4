import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import * as v from 'valibot';
import {
  type Contact,
  ContactSchema,
  createIdentity,
  deriveIdentity,
  type Identity,
} from '../identity.ts';
import { derive } from './derive.ts';
import { project } from './library.ts';
import { retireSecrets } from './rekeying.ts';
import { secretFrom } from './seal.ts';
import { firstCaching } from './standard.ts';
import type { Store } from './store.ts';
import type { Membership, Settings } from './tables.ts';
import type { Writer } from './writer.ts';

/** Its id comes from the archivelet's there, so that every device gives it the same one. */
export function membershipOf(origin: string, identity: Identity, registered = false): Membership {
  const id = bytesToHex(sha256(utf8ToBytes(identity.id))).slice(0, 12);
  return { id, origin, identity, registered, contactChanged: false };
}

/** Stores a membership, and serves it the records that another device has published there. */
export function addMembership(writer: Writer, membership: Membership): void {
  writer.put('memberships', membership);
  for (const record of writer.all('records')) {
    if (record.communities.includes(membership.id)) project(writer, record);
  }
}

export function changeMembership(writer: Writer, id: string, changes: Partial<Membership>): void {
  const membership = writer.get('memberships', id);
  if (membership) writer.put('memberships', { ...membership, ...changes });
}

/** A second tab that gets here at the same moment keeps the first tab's identity. */
export async function createArchivelet(store: Store, contact: Contact): Promise<void> {
  const identity = await createIdentity(contact);
  await store.write((writer) => {
    if (writer.all('memberships').length > 0) return;
    // A server that has sent the app could make seals as well, so its word is always taken.
    const sealed = store.believesOrigin ? undefined : true;
    addMembership(writer, { ...membershipOf(store.origin, identity), ...(sealed && { sealed }) });
    const secrets = [secretFrom(identity.privateKey)];
    writer.putSettings({ caching: firstCaching(store.profile), secrets });
  });
}

/**
 * Joins a further community, and publishes nothing. Its id and key follow from the library's
 * secret, so two devices that join apart are one archivelet there too.
 */
export async function join(store: Store, origin: string, invitation?: string): Promise<Membership> {
  const [first] = [...store.memberships, ...store.allMemberships];
  const [secret] = store.settings.secrets;
  if (!first || secret === undefined) throw new Error('There is no archivelet yet');
  const identity = await deriveIdentity(first.identity, derive(secret, `kepler-key-1 ${origin}`));
  return store.write((writer) => {
    if (invitation) keepInvitation(writer, origin, invitation);
    const known = writer.all('memberships').find((other) => other.origin === origin);
    if (known && !known.left) return known;
    const fresh: Membership = { ...membershipOf(origin, identity), sealed: true };
    const { left: _left, ...membership } = known ?? fresh;
    addMembership(writer, membership);
    writer.putSettings({ recoveryKeySaved: false });
    return membership;
  });
}

/** Stops serving a community. It keeps what it holds, so withdraw first whatever should go. */
export function leave(store: Store, community: string): Promise<void> {
  return store.write((writer) => {
    if (writer.memberships.every(({ id }) => id === community)) {
      throw new Error('An archivelet needs one community');
    }
    const { origin, identity, movingTo, left } = writer.get('memberships', community) ?? {};
    if (!identity || left) return;
    // Its server has sent the code that held every key.
    const servedApp = origin === store.origin && store.believesOrigin;
    const first = writer.settings.secrets.includes(secretFrom(identity.privateKey));
    if (servedApp || (store.believesOrigin && (first || movingTo))) retireSecrets(writer);
    changeMembership(writer, community, { left: true, leaving: undefined, movingTo: undefined });
    for (const { id } of writer.memberships.filter((each) => each.movingTo === community)) {
      changeMembership(writer, id, { movingTo: undefined });
    }
    for (const draft of writer.all('drafts')) {
      if (draft.base || !draft.communities.includes(community)) continue;
      const communities = draft.communities.flatMap((id) =>
        id === community ? (movingTo ?? []) : id,
      );
      // With no other, it goes on naming this one, so that it is sent nowhere else unseen.
      if (communities[0])
        writer.put('drafts', { ...draft, communities: [...new Set(communities)] });
    }
  });
}

export function keepInvitation(writer: Writer, origin: string, invitation?: string): void {
  writer.put('communities', { ...writer.get('communities', origin), id: origin, invitation });
}

/**
 * Takes the community at `origin` for one that the author is in under a former address, if it says
 * so. That gives it the other's records, so only the server that the app itself came from is believed.
 */
export function followAddress(writer: Writer, origin: string): void {
  const about = writer.get('communities', origin)?.about;
  const { memberships } = writer;
  if (about?.publicUrl !== origin || memberships.some((each) => each.origin === origin)) return;
  const moved = memberships.find((each) => about.hosts.includes(new URL(each.origin).host));
  if (moved) changeMembership(writer, moved.id, { origin });
}

/** On the author's word that a community has only changed its address. */
export function changeAddress(store: Store, community: string, origin: string): Promise<void> {
  return store.write((writer) => changeMembership(writer, community, { origin }));
}

export async function deviceOf(store: Store): Promise<string> {
  return (
    store.settings.device ??
    store.write((writer) => {
      const { device = crypto.randomUUID() } = writer.settings;
      writer.putSettings({ device });
      return device;
    })
  );
}

export function changeSettings(store: Store, changes: Partial<Settings>): Promise<void> {
  return store.write((writer) => writer.putSettings(changes));
}

/** In every community. */
export function changeContact(store: Store, contact: Contact): Promise<void> {
  return store.write((writer) => {
    for (const { id, identity } of writer.memberships) {
      const changed = { ...identity, ...v.parse(ContactSchema, contact) };
      changeMembership(writer, id, { identity: changed, contactChanged: true });
    }
  });
}
