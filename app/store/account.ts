import * as v from 'valibot';
import {
  type Contact,
  ContactSchema,
  createIdentity,
  type Identity,
  IdentitySchema,
  isWhole,
} from '../../core/identity.ts';
import { CACHING_MODES } from '../../core/vocabulary.ts';
import type { Settings } from './database.ts';
import { firstCaching } from './standard.ts';
import type { Store } from './store.ts';
import type { Writer } from './writer.ts';

const KEY_FORMAT = 'kepler-recovery-key';
const KEY_VERSION = 1;
const MAX_KEY_BYTES = 10_000;

const KeyHeaderSchema = v.object({ format: v.literal(KEY_FORMAT), version: v.number() });
const RecoveryKeySchema = v.object({
  identity: IdentitySchema,
  caching: v.picklist(CACHING_MODES),
});

export type RecoveryKey = v.InferOutput<typeof RecoveryKeySchema>;

export class KeyRefused extends Error {
  readonly reason: 'not-a-key' | 'damaged' | 'newer-release' | 'other-archivelet';

  constructor(reason: KeyRefused['reason']) {
    super(reason);
    this.reason = reason;
  }
}

/** A second tab that gets here at the same moment keeps the first tab's identity. */
export async function createArchivelet(store: Store, contact: Contact): Promise<void> {
  const identity = await createIdentity(contact);
  await store.write(async (writer) => {
    const taken = await writer.transaction.objectStore('identity').count();
    if (taken) return;
    await writer.putIdentity(identity);
    await writer.putSettings({ caching: firstCaching(store.profile) });
  });
}

/** This browser's own name, which no backup or recovery key carries to another. */
export async function deviceOf({ database }: Store): Promise<string> {
  const known = await database.get('state', 'device');
  const device = known ?? crypto.randomUUID();
  if (!known) await database.put('state', device, 'device');
  return device;
}

export function changeSettings(store: Store, changes: Partial<Settings>): Promise<void> {
  return store.write((writer) => writer.putSettings(changes));
}

export function changeContact(store: Store, identity: Identity, contact: Contact): Promise<void> {
  return store.write(async (writer) => {
    await writer.putIdentity({ ...identity, ...v.parse(ContactSchema, contact) });
    await writer.putSettings({ contactChanged: true });
  });
}

export function writeRecoveryKey(key: RecoveryKey, community: string): string {
  const about = `Keep this file private: whoever has it can publish as ${key.identity.name}. To get your papers back, open ${community}/app/ and choose this file.`;
  return JSON.stringify({ format: KEY_FORMAT, version: KEY_VERSION, about, ...key }, null, 2);
}

export async function readRecoveryKey(file: Blob): Promise<RecoveryKey> {
  if (file.size > MAX_KEY_BYTES) throw new KeyRefused('not-a-key');
  const json: unknown = await new Response(file).json().catch(() => undefined);
  if (!v.is(KeyHeaderSchema, json)) throw new KeyRefused('not-a-key');
  if (json.version > KEY_VERSION) throw new KeyRefused('newer-release');
  const key = v.safeParse(RecoveryKeySchema, json);
  if (!key.success || !(await isWhole(key.output.identity))) throw new KeyRefused('damaged');
  return key.output;
}

/**
 * Makes this browser the identity's archivelet, and returns whether it could. An archivelet that
 * has never published gives way, so that starting afresh by mistake is no trap.
 */
export async function takeIdentity(
  writer: Writer,
  identity: Identity,
  settings: Pick<Settings, 'caching' | 'registered' | 'recovering'>,
): Promise<boolean> {
  const { transaction } = writer;
  const present = await transaction.objectStore('identity').get('identity');
  if (present?.publicKey === identity.publicKey) return true;
  // After a rebind, an older backup still holds this archivelet's papers, but no longer its key.
  if (present?.id === identity.id) return true;
  if (await transaction.objectStore('records').count()) return false;
  await writer.putIdentity(identity);
  await writer.putSettings({
    ...settings,
    contactChanged: false,
    recoveryKeySaved: true,
    offline: false,
  });
  return true;
}

/** The link then fetches the key's records from Arc. */
export function recover(store: Store, { identity, caching }: RecoveryKey): Promise<void> {
  return store.write(async (writer) => {
    const settings = { caching, registered: true, recovering: true };
    if (!(await takeIdentity(writer, identity, settings))) throw new KeyRefused('other-archivelet');
    // A device that a rebind has left with the old key is given the new one this way.
    const present = await writer.transaction.objectStore('identity').get('identity');
    if (present?.publicKey !== identity.publicKey) await writer.putIdentity(identity);
  });
}
