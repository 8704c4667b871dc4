import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { createIdentity } from '../identity.ts';
import { reviseBecause } from '../revision.ts';
import { derive } from './derive.ts';
import { putRevision } from './library.ts';
import { unseal } from './seal.ts';
import type { Store } from './store.ts';
import type { Settings } from './tables.ts';
import type { Writer } from './writer.ts';

type Secrets = Pick<Settings, 'secrets' | 'retired'>;

function fingerprintOf(secret: string): string {
  return bytesToHex(derive(secret, 'kepler-retired-1')).slice(0, 16);
}

export function liveSecrets({ secrets, retired = [] }: Secrets): string[] {
  return secrets.filter((secret) => !retired.includes(fingerprintOf(secret)));
}

/** Whether a server that the author has left has served the code that held these keys. */
export function needsNewKeys(settings: Secrets): boolean {
  return Boolean(settings.retired?.length) && liveSecrets(settings).length === 0;
}

/** They go on sealing until `rekey` has replaced them. */
export function retireSecrets(writer: Writer): void {
  const { secrets, retired = [] } = writer.settings;
  writer.putSettings({ retired: [...new Set([...retired, ...secrets.map(fingerprintOf)])] });
}

/**
 * Drops the retired secrets once there is another, and seals again what they had sealed. Every
 * device arrives at the same revisions. A withdrawal keeps its revision, since a new one would
 * overrule a later publication from another device.
 */
export function keepSecrets(writer: Writer, given: Secrets): void {
  const live = liveSecrets(given);
  const before = writer.settings.secrets;
  writer.putSettings({ ...given, secrets: live.length > 0 ? live : given.secrets });
  if (live.length === 0 || before.every((secret) => live.includes(secret))) return;
  for (const record of writer.all('records')) {
    const { item } = record;
    if (!item.seal || unseal(item, live)) continue;
    const lineage = item.withdrawn ? item.lineage : reviseBecause(item.lineage, 'sealed again');
    putRevision(writer, { ...record, item: { ...item, lineage } }, false);
  }
}

/**
 * Makes a new secret, and a new key for each membership. A relay learns of its key at the next
 * login, on the word of the previous one, so a community that is down holds up nothing.
 */
export async function rekey(store: Store): Promise<void> {
  const pairs = await Promise.all(
    store.allMemberships.map(
      async ({ id, identity }) => [id, await createIdentity(identity)] as const,
    ),
  );
  await store.write((writer) => {
    if (!needsNewKeys(writer.settings)) return;
    for (const [id, { publicKey, privateKey }] of pairs) {
      const membership = writer.get('memberships', id);
      if (!membership) continue;
      const { identity, previous = [] } = membership;
      writer.put('memberships', {
        ...membership,
        identity: { ...identity, publicKey, privateKey },
        previous: [identity, ...previous],
      });
    }
    const { retired } = writer.settings;
    keepSecrets(writer, { secrets: [bytesToHex(randomBytes(32))], retired });
    writer.putSettings({ recoveryKeySaved: false, rekeyed: true });
  });
}
