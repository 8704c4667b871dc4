import { existsSync, readFileSync, statSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import * as v from 'valibot';
import { keepAbout } from '../../core/archivelet/about.ts';
import { accessTokenIn } from '../../core/archivelet/access-token.ts';
import type { Keyring } from '../../core/archivelet/keyring.ts';
import {
  changeContact,
  changeMembership,
  createArchivelet,
} from '../../core/archivelet/memberships.ts';
import { join, keepInvitation } from '../../core/archivelet/memberships.ts';
import { KeyRefused, readRecoveryKey, recover } from '../../core/archivelet/recovery-key.ts';
import { writeRecoveryKey } from '../../core/archivelet/recovery-key.ts';
import type { Store } from '../../core/archivelet/store.ts';
import { type Contact, ContactSchema } from '../../core/identity.ts';
import { UserError } from '../../core/user-error.ts';
import { writeWhole } from '../system/durable-files.ts';
import type { PublishSettings } from '../settings/settings.ts';
import type { Addresses } from './addresses.ts';
import { type FolderDatabase, STATE_FOLDER } from './database.ts';
import { Destinations } from './destinations.ts';

const KEY_FAULTS: Record<KeyRefused['reason'], string> = {
  'not-a-key': 'The file in --key is no recovery key.',
  damaged: 'The recovery key in --key is damaged.',
  'newer-release': 'A newer Kepler wrote the recovery key in --key. Upgrade to use it.',
  'other-archivelet': 'This folder has published as another archivelet than the one in --key.',
};

function explained(error: unknown): never {
  throw error instanceof KeyRefused ? new UserError(KEY_FAULTS[error.reason]) : error;
}

export async function keyringIn({ key, to }: PublishSettings): Promise<Keyring | undefined> {
  if (key === undefined) return undefined;
  const bytes = statSync(key).size < 2 ** 20 ? [readFileSync(key)] : [];
  return readRecoveryKey(new Blob(bytes), to[0] ?? '').catch(explained);
}

/** Tokens by the origin that each link names, so that none is shown to another server. */
export function invitationsIn(links: string[]): Map<string, string> {
  return new Map(
    links.map((link) => {
      const token = accessTokenIn(link);
      if (token?.kind === 'invitation' && URL.canParse(link))
        return [new URL(link).origin, token.token];
      throw new UserError('--invitation takes the whole link that the administrator gave you.');
    }),
  );
}

/** A flag that a script gives every time must not undo a change that was made in the app. */
async function takeContact({ store, database, settings }: Joining): Promise<void> {
  const { identity } = store;
  const last = database.get<Partial<Contact>>('run', 'contact') ?? {};
  const [name, email] = (['name', 'email'] as const).map((field) => {
    const given = settings[field];
    return identity && (given === undefined || given === last[field]) ? identity[field] : given;
  });
  const { success, output } = v.safeParse(ContactSchema, { name, email });
  if (!success) throw new UserError('Give your name with --name, and your address with --email.');
  if (!identity) await createArchivelet(store, output);
  else if (output.name !== identity.name || output.email !== identity.email)
    await changeContact(store, output);
  const now = { name: settings.name ?? last.name, email: settings.email ?? last.email };
  database.write([['run', 'contact', now]], false);
}

export interface Joining {
  store: Store;
  database: FolderDatabase;
  addresses: Addresses;
  settings: PublishSettings;
  keyring: Keyring | undefined;
  invitations: Map<string, string>;
}

/** Makes the folder an archivelet in each community that `--to` names and that answers. */
export async function joinAll(joining: Joining): Promise<Destinations> {
  const { store, database, addresses, settings, keyring, invitations } = joining;
  if (keyring) await recover(store, keyring).catch(explained);
  await takeContact(joining);
  const last = database.get<string[]>('run', 'to') ?? [store.home?.origin ?? ''];
  const to = settings.to.length > 0 ? settings.to : last;
  database.write([['run', 'to', to]], false);
  await Promise.all(to.map((origin) => addresses.about(origin)));
  const [usual, failed] = [new Set<string>(), new Map<string, string>()];
  const former = database.all<string>('former addresses');
  for (const asked of to) {
    const moved = store.membership(former.get(asked) ?? '')?.origin;
    const found = await addresses.resolve(moved ?? asked, store.memberships, settings.movedFrom);
    if (found.fault !== undefined) {
      failed.set(asked, found.fault);
      continue;
    }
    const { origin, about } = found;
    await keepAbout(store, origin, about);
    const member = found.member ?? (await join(store, origin));
    if (member.origin !== origin) {
      former.set(member.origin, member.id);
      database.write([['former addresses', member.origin, member.id]], true);
      await store.write((writer) => changeMembership(writer, member.id, { origin }));
    }
    const token = invitations.get(asked);
    if (token && !member.registered)
      await store.write((writer) => keepInvitation(writer, origin, token));
    usual.add(member.id);
  }
  return new Destinations(store, { usual: [...usual], failed, former, dryRun: database.dryRun });
}

export function recoveryKeyPath(root: string): string {
  return joinPath(root, STATE_FOLDER, 'recovery-key.json');
}

/** Keeps the file current, and returns whether it is new. */
export function saveRecoveryKey(store: Store, root: string): boolean {
  const [path, text] = [recoveryKeyPath(root), writeRecoveryKey(store)];
  const isNew = !existsSync(path);
  if (isNew || readFileSync(path, 'utf8') !== text) writeWhole(path, text);
  return isNew;
}
