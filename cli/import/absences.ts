// Records that an earlier export had and this one lacks. An export may be partial, so they are only reported.
import { randomUUID } from 'node:crypto';
import { liveRecord, type Run } from './run.ts';

const LACKING =
  'The source had it before, and no longer lists it. It is left as it is: withdraw it if it was removed.';

/** The ids of the records that came together from one kind of source, such as a collection's. */
function batchesOf({ state }: Run, kind: string): Map<string, string[]> {
  const batches = new Map<string, string[]>();
  for (const id of state.ids()) {
    const batch = state.memoryOf(id)?.batches?.[kind];
    if (batch && !batches.get(batch)?.push(id)) batches.set(batch, [id]);
  }
  return batches;
}

/**
 * An export repeats a batch if it has at least half of it. Another collection, or a few late
 * deposits, repeat none. New records join a batch that is repeated, or else make their own.
 */
export function reportAbsences(run: Run): void {
  const { state, report, seen } = run;
  for (const [kind, listed] of run.listed) {
    let repeated: string | undefined;
    for (const [batch, ids] of batchesOf(run, kind)) {
      const again = ids.filter((id) => listed.has(id)).length;
      if (again === 0) continue;
      const lacking = ids.flatMap((id) => {
        const found = seen.has(id) ? undefined : liveRecord(run, id);
        return found ? { id, folder: found.name, title: found.given.metadata.title } : [];
      });
      if (lacking.length > again) continue;
      repeated ??= batch;
      report.countRecord('missing from the source', lacking.length);
      for (const subject of lacking) report.add(subject, [{ kind: 'check', detail: LACKING }]);
    }
    const batch = repeated ?? randomUUID().slice(0, 8);
    state.atOnce(() => {
      for (const id of listed) {
        const memory = state.memoryOf(id);
        if (memory && !memory.batches?.[kind])
          state.remember(id, { ...memory, batches: { ...memory.batches, [kind]: batch } });
      }
    });
  }
}
