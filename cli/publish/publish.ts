import { existsSync, realpathSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as v from 'valibot';
import { keepAbout } from '../../core/archivelet/about.ts';
import { Store } from '../../core/archivelet/store.ts';
import { ContactSchema } from '../../core/identity.ts';
import { NewerRecord } from '../../core/record-upgrade.ts';
import { UserError } from '../../core/user-error.ts';
import type { PublishSettings } from '../settings/settings.ts';
import { Addresses } from './addresses.ts';
import { databasePath, FolderDatabase } from './database.ts';
import type { Destinations } from './destinations.ts';
import { FolderStorage } from './folder-storage.ts';
import { invitationsIn, joinAll, keyringIn, recoveryKeyPath, saveRecoveryKey } from './joining.ts';
import { settleMail } from './mail.ts';
import { Progress } from './progress.ts';
import { Publisher } from './publisher.ts';
import { print, reportOf } from './report.ts';
import { untilSettled } from './waiting.ts';
import { entryNames } from './walk.ts';
import { watch } from './watch.ts';

/** Node.js 20 warns of Ed25519 at each login. Every other warning gets through. */
function hushEd25519Warning(): void {
  const emit = process.emitWarning.bind(process) as (...given: unknown[]) => void;
  process.emitWarning = (...given: unknown[]) => {
    if (!String(given[0]).startsWith('The Ed25519 Web Crypto API algorithm')) emit(...given);
  };
}

/** The first address that can be joined. It throws where a new archivelet cannot be made. */
async function firstAddress(settings: PublishSettings, addresses: Addresses): Promise<string> {
  if (settings.to.length === 0) throw new UserError("Give the community's address with --to.");
  if (!v.is(ContactSchema, settings))
    throw new UserError('The first run needs your --name and a valid --email, or a --key.');
  const faults: string[] = [];
  for (const origin of settings.to) {
    const { fault } = await addresses.resolve(origin, []);
    if (fault === undefined) return origin;
    faults.push(`${origin}: ${fault}`);
  }
  throw new UserError(faults.join(' '));
}

async function run(publisher: Publisher, settings: PublishSettings): Promise<boolean> {
  const { root, store, destinations, progress } = publisher.deps;
  if (!settings.dryRun && saveRecoveryKey(store, root) && !settings.key)
    progress.say(`Keep a copy of the recovery key somewhere safe: ${recoveryKeyPath(root)}`);
  if (settings.dryRun && store.memberships.some(({ behind }) => behind))
    progress.say('A dry run does not log in, so what another device has published counts as new.');
  const entries = await publisher.scan();
  const waiting = settings.dryRun ? undefined : await publisher.connect();
  if (waiting && settings.notify) {
    const lines = await settleMail(store, destinations.usual, settings.notify === 'on');
    for (const line of lines) progress.say(line);
  }
  const outcomes = await publisher.publish(entries);
  if (waiting && settings.watch) {
    const stopping = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
    await watch(publisher, waiting, outcomes, { json: settings.json, stop: stopping.signal });
    return true;
  }
  const reasons = waiting ? await untilSettled(waiting) : new Map<string, string>();
  if (waiting) saveRecoveryKey(store, root);
  const report = reportOf(store, destinations, outcomes, reasons);
  progress.clear();
  print(report, settings.json);
  return report.safe;
}

export async function publish(folder: string, given: PublishSettings): Promise<void> {
  hushEd25519Warning();
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${folder} is not a folder.`);
  const root = realpathSync(folder);
  entryNames(root);
  const invitations = invitationsIn(given.invitation);
  const settings = { ...given, to: [...new Set([...given.to, ...invitations.keys()])] };
  const keyring = await keyringIn(settings);
  const addresses = new Addresses();
  await Promise.all(settings.to.map((origin) => addresses.about(origin)));
  // A first run that cannot succeed leaves nothing behind.
  if (!keyring && !existsSync(databasePath(root))) await firstAddress(settings, addresses);

  const database = new FolderDatabase(root, settings.dryRun === true);
  const progress = new Progress();
  let publisher: Publisher | undefined;
  try {
    const isNew = !keyring && database.all('memberships').size === 0;
    const origin = isNew ? await firstAddress(settings, addresses) : (settings.to[0] ?? '');
    const storage = new FolderStorage(database, root);
    const store = await Store.open(storage, origin);
    if (isNew) await keepAbout(store, origin, await addresses.about(origin));
    const joining = { store, database, addresses, settings, keyring, invitations };
    const destinations = await joinAll(joining);
    const rejoin = (): Promise<Destinations> =>
      joinAll({ ...joining, keyring: undefined, addresses: new Addresses() });
    publisher = new Publisher({ root, database, storage, store, destinations, rejoin, progress });
    process.exitCode = (await run(publisher, settings)) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof NewerRecord)) throw error;
    throw new UserError(`A newer Kepler has written to ${root}. Upgrade to go on.`);
  } finally {
    publisher?.close();
    progress.close();
    database.close();
  }
  // A server that takes a connection and says nothing must not keep the command from ending.
  void setTimeout(500, undefined, { ref: false }).then(() =>
    process.stdout.write('', () => process.exit()),
  );
}
