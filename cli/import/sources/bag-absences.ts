// The folder's records for which an export of Kepler's has no record folder.
import { recordIdFor } from '../../publish/identify.ts';
import { blankMemory } from '../memory.ts';
import { recordText } from '../record-folders.ts';
import type { Finding } from '../report.ts';
import { liveRecord, type Run } from '../run.ts';
import type { BagIndex } from './bag-index.ts';
import { lastStatement } from './bag-updates.ts';

const WITHDRAWN = 'Its author has withdrawn it, so it is marked as withdrawn.';
const ERASED = 'The server no longer has it, so it is marked as withdrawn.';
const IN_DOUBT =
  'An earlier export had it, and this one does not. It is left as it is: withdraw it if it was removed.';

/** A server that was restored from a backup has another name, and is known by its records' keys. */
function sameServers({ state }: Run, server: string, keys: Set<string>): Set<string> {
  const same = new Set([server]);
  for (const id of state.ids()) {
    for (const [from, { key = '' }] of Object.entries(state.memoryOf(id)?.bags ?? {}))
      if (keys.has(key)) same.add(from);
  }
  return same;
}

/**
 * Withdraws what its author has withdrawn, and what a later export of the same server lacks, which
 * was erased. `taken` are the ids for which the export has a folder.
 */
export function followAbsences(
  run: Run,
  { server, time, rows }: BagIndex,
  taken: Set<string>,
): void {
  const gone = (rows ?? []).filter(({ folder }) => !folder);
  const keys = new Set(rows?.map(({ key }) => key));
  const goneKeys = new Set(gone.map(({ key }) => key));
  const goneIds = new Map(gone.map(({ id, key }) => [recordIdFor(id), key]));
  run.report.countRecord('deleted in the source', gone.length);
  const same = sameServers(run, server, keys);
  for (const [id, folder] of run.folders) {
    if (taken.has(id)) continue;
    const known = run.state.memoryOf(id) ?? blankMemory(folder);
    const bags = Object.entries(known.bags ?? {});
    const statements = bags.flatMap(([from, said]) => (same.has(from) ? said : []));
    // It came from another community, over which this one has no power.
    if (bags.length > 0 && statements.length === 0) continue;
    // Another archivelet may use the same id, so a key that is known counts first.
    const ownKey = known.bags?.[server]?.key;
    const key =
      ownKey ??
      statements.map((each) => each.key ?? '').find((each) => keys.has(each)) ??
      goneIds.get(recordIdFor(id));
    const isWithdrawn = goneKeys.has(key ?? '');
    const isLacking = !keys.has(key ?? '') && statements.length > 0;
    const before = lastStatement(known, server, key);
    if (!isWithdrawn && !isLacking) continue;
    if (!isWithdrawn) run.report.countRecord('missing from the source');
    // Once only, so that a record which is put back by hand stays.
    if (before?.isGone) continue;
    const isLater = server !== '' && time > (known.bags?.[server]?.time || time);
    const isSure = isWithdrawn || (isLater && rows !== undefined && ownKey !== undefined);
    const found = liveRecord(run, id);
    if (!found) continue;
    if (isSure) {
      const said = {
        time,
        key,
        hidden: 'withdrawn' as const,
        isGone: true,
        files: before?.files ?? [],
      };
      const memory = { ...known, folder: found.name, bags: { ...known.bags, [server]: said } };
      run.staging.commit(id, memory, recordText({ ...found.json, withdrawn: true }));
    }
    const finding: Finding = isSure
      ? { kind: 'unpublished', detail: isWithdrawn ? WITHDRAWN : ERASED }
      : { kind: 'check', detail: IN_DOUBT };
    run.report.add({ id, folder: found.name, title: found.given.metadata.title }, [finding]);
  }
}
