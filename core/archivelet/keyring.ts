import * as v from 'valibot';
import { isWebUrl } from '../identifiers.ts';
import { type Identity, IdentitySchema, isWhole } from '../identity.ts';
import { type Caching, CACHING_MODES } from '../vocabulary.ts';
import { addMembership, changeMembership, followAddress, membershipOf } from './memberships.ts';
import { keepSecrets, liveSecrets } from './rekeying.ts';
import { secretFrom } from './seal.ts';
import type { LinkStatus } from './status.ts';
import type { Store } from './store.ts';
import type { Membership } from './tables.ts';
import type { Writer } from './writer.ts';

export const CommunityIdSchema = v.pipe(v.string(), v.regex(/^[\da-f]{12}$/));

/** All that makes a device one of an archivelet's. A recovery key and a backup each hold one. */
export const KeyringSchema = v.object({
  memberships: v.pipe(
    v.array(
      v.object({
        id: CommunityIdSchema,
        origin: v.pipe(
          v.string(),
          v.check((origin) => isWebUrl(origin) && new URL(origin).origin === origin),
        ),
        identity: IdentitySchema,
        registered: v.boolean(),
        sealed: v.optional(v.literal(true)),
        previous: v.optional(v.array(IdentitySchema)),
        left: v.optional(v.literal(true)),
      }),
    ),
    v.check((memberships) => memberships.some(({ left }) => !left)),
  ),
  secrets: v.pipe(v.array(v.pipe(v.string(), v.hexadecimal())), v.nonEmpty()),
  retired: v.optional(v.array(v.pipe(v.string(), v.hexadecimal()))),
  caching: v.picklist(CACHING_MODES),
});

export type Keyring = v.InferOutput<typeof KeyringSchema>;

/** An archivelet that was begun under another name of its server belongs at the public address. */
function addressOf(store: Store, { origin, registered }: Membership): string {
  const { publicUrl = '' } = store.aboutAt(origin) ?? {};
  const misplaced = !registered && origin === store.origin && store.believesOrigin;
  return misplaced && isWebUrl(publicUrl) ? new URL(publicUrl).origin : origin;
}

export function keyringOf(store: Store): Keyring {
  const { memberships, allMemberships, settings } = store;
  const all = [...memberships, ...allMemberships.filter(({ left }) => left)];
  return {
    memberships: all.map((membership) => {
      const { id, identity, registered, sealed, previous, left } = membership;
      const origin = addressOf(store, membership);
      return {
        id,
        origin,
        identity,
        registered,
        ...(sealed && { sealed }),
        ...(previous && { previous }),
        ...(left && { left }),
      };
    }),
    secrets: settings.secrets,
    ...(settings.retired && { retired: settings.retired }),
    caching: settings.caching,
  };
}

/** For an archivelet that is known by one identity alone, as every one of release 0.1.0 is. */
export function keyringFor(
  origin: string,
  identity: Identity,
  caching: Caching,
  registered = true,
): Keyring {
  const memberships = [{ id: membershipOf(origin, identity).id, origin, identity, registered }];
  return { memberships, secrets: [secretFrom(identity.privateKey)], caching };
}

export async function isSound({ memberships }: Keyring): Promise<boolean> {
  return (await Promise.all(memberships.map(({ identity }) => isWhole(identity)))).every(Boolean);
}

/** An archivelet that has never published gives way, so that starting afresh by mistake is no trap. */
function giveWay(writer: Writer, { memberships, caching }: Keyring, origin: string): void {
  for (const { id } of writer.all('memberships')) writer.remove('memberships', id);
  const joined = memberships.filter(({ left }) => !left);
  const home = joined.find((each) => each.origin === origin) ?? joined[0];
  for (const draft of writer.all('drafts')) {
    writer.put('drafts', { ...draft, communities: home ? [home.id] : [] });
  }
  writer.putSettings({
    caching,
    secrets: [],
    retired: undefined,
    recoveryKeySaved: true,
    offline: false,
  });
}

function takeKey(
  writer: Writer,
  present: Membership,
  { identity, previous }: Keyring['memberships'][number],
): void {
  if (present.identity.publicKey === identity.publicKey) return;
  changeMembership(writer, present.id, { identity, previous, keyOutcome: undefined });
}

/**
 * Makes this device one of the keyring's archivelet, and returns whether it could. Each membership
 * keeps its own address, so nothing is published in the community at `origin` unless it is one.
 */
export function takeKeyring(
  writer: Writer,
  keyring: Keyring,
  behind: NonNullable<Membership['behind']>,
  { origin, believesOrigin }: Store,
): boolean {
  const presentAs = ({ id, identity }: Keyring['memberships'][number]): Membership | undefined =>
    writer.all('memberships').find((each) => each.id === id || each.identity.id === identity.id);
  const shared = keyring.secrets.some((secret) => writer.settings.secrets.includes(secret));
  if (!shared && !keyring.memberships.some(presentAs)) {
    if (writer.all('records').length > 0) return false;
    giveWay(writer, keyring, origin);
  }
  const own = writer.settings;
  const retired = [...new Set([...(own.retired ?? []), ...(keyring.retired ?? [])])];
  // Each move retires a secret, so these tell which side has seen the later move.
  const ahead = retired.length > (own.retired?.length ?? 0);
  const [ownLive, givenLive] = [own, keyring].map(
    ({ secrets }) => liveSecrets({ secrets, retired }).length > 0,
  );
  const newKeys = givenLive
    ? behind === 'recovering' || !ownLive
    : behind === 'recovering' && !ownLive;
  const secrets =
    newKeys && retired.length > 0 ? [keyring.secrets, own.secrets] : [own.secrets, keyring.secrets];
  for (const given of keyring.memberships) {
    const present = presentAs(given);
    if (!present) addMembership(writer, { ...given, contactChanged: false, behind });
    else if (given.left && ahead) changeMembership(writer, present.id, { left: true });
    // A rebind leaves other devices with the old key. A recovery key mends that; a backup may be older.
    else if (newKeys || present.keyOutcome === 'refused') takeKey(writer, present, given);
    if (present?.sealed && !given.sealed)
      changeMembership(writer, present.id, { sealed: undefined });
    // A backup gives the author a library to work in, also with the server down.
    if (behind === 'restored' && present?.behind) changeMembership(writer, present.id, { behind });
  }
  keepSecrets(writer, {
    secrets: [...new Set(secrets.flat())],
    ...(retired.length > 0 && { retired }),
  });
  if (believesOrigin) followAddress(writer, origin);
  return true;
}

/** A recovery that the relay turns away is over, so that it keeps the author from nothing. */
export async function noteRefusal(
  store: Store,
  community: string,
  status: LinkStatus,
): Promise<void> {
  if (status.state !== 'refused' && status.state !== 'deferred') return;
  const { behind, keyOutcome } = store.membership(community) ?? {};
  const changes: Partial<Membership> = {
    ...(behind === 'recovering' && status.code !== 'limit' && { behind: 'restored' }),
    ...(status.code === 'taken' && keyOutcome !== 'refused' && { keyOutcome: 'refused' }),
  };
  if (Object.keys(changes).length === 0) return;
  await store.write((writer) => changeMembership(writer, community, changes));
}

/** Gives up a key that has brought no records, so that a new archivelet can be made. Drafts stay. */
export function startAfresh(store: Store): Promise<void> {
  return store.write((writer) => {
    if (writer.all('records').length > 0) return;
    for (const { id } of writer.all('memberships')) writer.remove('memberships', id);
    for (const draft of writer.all('drafts')) writer.put('drafts', { ...draft, communities: [] });
    writer.putSettings({
      secrets: [],
      retired: undefined,
      recoveryKeySaved: false,
      offline: false,
    });
  });
}
