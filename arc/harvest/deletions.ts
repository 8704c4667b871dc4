import { setImmediate } from 'node:timers/promises';
import { HarvestError } from './harvest-error.ts';
import type { ReadPage } from './oai-client.ts';
import type { Header } from './pages.ts';
import type { Run } from './run.ts';

/** Each is one request. Where more are gone, the next harvest goes on with them. */
const MAX_CHECKS = 2000;
const IDS_AT_ONCE = 5000;

/** The ids of our records that a complete listing names. Throws if it is not complete. */
async function listed(run: Run, read: ReadPage<Header>): Promise<Set<number>> {
  const { repository, client, deps } = run;
  const ids = new Set<number>();
  for (const set of repository.sets.length > 0 ? repository.sets : [undefined]) {
    const query = { verb: 'ListIdentifiers', metadataPrefix: 'oai_dc', ...(set && { set }) };
    let received = 0;
    let expected = 0;
    for await (const page of client.list(query, read)) {
      if (page.skipped.length > 0) throw new HarvestError('Part of its listing could not be read.');
      received += page.received;
      expected = page.completeListSize ?? expected;
      for (const { identifier, deleted } of page.records) {
        const entry = !deleted && deps.records.byIdentifier(repository.id, identifier);
        if (entry) ids.add(entry.id);
      }
    }
    if (received < expected) {
      throw new HarvestError(`Its listing ended after ${received} of ${expected} records.`);
    }
  }
  if (ids.size === 0) throw new HarvestError('Its listing names none of the records that we hold.');
  return ids;
}

/** Our records that are not among these, or at least more of them than one harvest checks. */
async function lacking({ deps, repository, signal }: Run, present: Set<number>): Promise<number[]> {
  const absent: number[] = [];
  for (let after: number | undefined = 0; after !== undefined && absent.length <= MAX_CHECKS;) {
    const ids = deps.directory.recordIds(repository.id, after, IDS_AT_ONCE);
    absent.push(...ids.filter((id) => !present.has(id)));
    after = ids.at(-1);
    await setImmediate(undefined, { signal });
  }
  return absent;
}

/**
 * Finds the deletions of a repository that does not report them. A list can lose items while it
 * is being paged, so each record that it lacks is asked for by name before it is removed.
 * Returns whether all were dealt with.
 */
export async function findDeletions(run: Run): Promise<boolean> {
  const { repository, client, deps, report } = run;
  const { repositoryRecords, directory, pages } = deps;
  const read: ReadPage<Header> = (body) => pages.read('headerPage', body);
  if (directory.recordCount(repository.id) === 0) return true;
  const present = await listed(run, read);
  const absent = await lacking(run, present);
  const inSets = ({ sets }: Header): boolean =>
    repository.sets.length === 0 ||
    sets.some((set) => repository.sets.some((ours) => `${set}:`.startsWith(`${ours}:`)));

  for (const id of absent.slice(0, MAX_CHECKS)) {
    const identifier = deps.records.byId(id)?.identifier;
    if (!identifier) continue;
    const { records, skipped, error } = await client.ask(
      { verb: 'GetRecord', metadataPrefix: 'oai_dc', identifier },
      read,
    );
    const there = records.some((h) => h.identifier === identifier && !h.deleted && inSets(h));
    if (there || skipped.length > 0) continue;
    if (error?.code !== 'idDoesNotExist' && !records.some((h) => h.identifier === identifier)) {
      throw new HarvestError(
        `It does not say whether ${identifier} is gone (${error?.code ?? 'no record'}).`,
      );
    }
    report.removed += repositoryRecords.import(repository.id, [identifier]).removed;
    run.progress();
  }
  return absent.length <= MAX_CHECKS;
}
