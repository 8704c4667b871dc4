import { expect } from 'vitest';
import { authoredContent } from '../../../core/archivelet/library.ts';
import { entryOf } from '../../support/papers.ts';
import { statusOf } from '../../support/portal.ts';
import {
  isWithdrawn,
  mayBeClosed,
  mayBeWithdrawn,
  mustBeClosed,
  standing,
  undisputed,
  wasPlacedIn,
} from './history.ts';
import type { Household, Seat, Site } from './household.ts';
import { FIELDS } from './steps.ts';

/** A device's library is what follows from the acts that it has heard of. */
function checkLibrary({ name, device, knows }: Seat) {
  // A community that a paper was withdrawn from has only a bare tombstone to give a new device.
  const records = [...device.store.records.values()];
  for (const { item, unproven } of records) expect(!unproven || item.withdrawn).toBe(true);
  const sealed = records.filter(({ unproven }) => !unproven).map(({ id }) => id);
  expect(new Set(sealed), name).toEqual(new Set(knows.keys()));
  for (const [id, known] of knows) {
    const { item } = device.store.records.get(id)!;
    const where = `${id.slice(-4)} on the ${name}`;
    if (mayBeWithdrawn(known) && !isWithdrawn(known)) continue;
    expect(item.withdrawn, `${where} is withdrawn`).toBe(isWithdrawn(known));
    if (item.withdrawn) continue;
    if (mustBeClosed(known)) expect(item.content.embargo, where).not.toBe('');
    if (!mayBeClosed(known)) expect(item.content.embargo, where).toBe('');
    // A value that has lost a merge is still in a draft, but these had nothing to lose against.
    const drafted = JSON.stringify([...device.store.drafts.values()]);
    for (const { what, value } of undisputed(known)) {
      expect(item.content.metadata[what!], `${what} of ${where}, beside ${drafted}`).toBe(value);
    }
  }
}

/** Readers get what the device that serves them has, and nothing that was never published there. */
async function checkSite({ seats, everything }: Household, site: Site) {
  const { store } = seats.find(({ device }) => device.reaching.includes(site.id))?.device ?? {};
  const listed = await (
    await fetch(`${site.server.url}/oai?verb=ListRecords&metadataPrefix=kepler`)
  ).text();
  expect(listed).not.toContain('seal=');
  for (const [id, known] of everything) {
    if (!wasPlacedIn(known, site.name)) expect(listed, site.name).not.toContain(id);
    const [record, path] = [store?.records.get(id), store?.receiptsIn(site.id).get(id)?.path];
    if (!store || !record || store.publicationsIn(site.id).get(id)?.foreign) continue;
    const { item, communities } = record;
    const where = `${id.slice(-4)} at ${site.name}`;
    if (item.withdrawn || !communities.includes(site.id)) {
      if (path) expect([404, 410], where).toContain(await statusOf(site.server.url + path));
      continue;
    }
    const { metadata } = await (await fetch(`${site.server.url}/api${path}`)).json();
    for (const field of FIELDS) expect(metadata[field], where).toBe(item.content.metadata[field]);
    const [file] = item.content.files;
    const status = await statusOf(`${site.server.url}${path}/${file.name}`);
    if (item.content.embargo) expect(status, where).toBe(403);
    else if (!store.missing.has(file.sha256)) expect(status, where).toBe(200);
  }
}

/** Whatever nobody wrote over is still on some device, as a record or a draft, and so is each file. */
async function checkNothingLost({ seats, lost, everything, files }: Household) {
  const stores = [...seats.map(({ device }) => device), ...lost].map(({ store }) => store);
  const kept = JSON.stringify(
    stores.flatMap(({ records, drafts }) => [
      ...[...records.values()].map((record) => authoredContent(record)?.metadata),
      ...[...drafts.values()].map(({ version }) => version.metadata),
    ]),
  );
  for (const { value } of [...everything.values()].flatMap(standing)) expect(kept).toContain(value);
  for (const file of files) {
    const found = await Promise.all(stores.map((store) => store.file(entryOf(file).sha256)));
    expect(found.some(Boolean), file.name).toBe(true);
  }
}

export async function check(household: Household) {
  await household.settle();
  for (const seat of household.seats) checkLibrary(seat);
  for (const site of household.sites) await checkSite(household, site);
  await checkNothingLost(household);
}

/** Once both devices have been online in turn, they agree, and neither has anything left to send. */
export async function checkConvergence(household: Household) {
  const { seats, sites } = household;
  for (const seat of [...seats, ...seats]) {
    await household.goOnline(seat, sites);
    await check(household);
  }
  const [one, other] = seats.map(
    ({ device }) =>
      new Map([...device.store.records].map(([id, { item }]) => [id, item.lineage.revision])),
  );
  expect(one).toEqual(other);
}
