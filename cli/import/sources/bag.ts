// Kepler's own export.
import { RECORD_FILE } from '../../../core/folder/record-file.ts';
import { type Export, folderOf, isClutter } from '../../../core/migration/export.ts';
import { UserError } from '../../../core/user-error.ts';
import { PROFILE_FILE } from '../../export/readme.ts';
import { recordIdFor } from '../../publish/identify.ts';
import { counted } from '../../publish/wording.ts';
import type { Finding, Subject } from '../report.ts';
import type { Run } from '../run.ts';
import { followAbsences } from './bag-absences.ts';
import { type BagIndex, readIndex } from './bag-index.ts';
import { readManifests } from './bag-manifest.ts';
import { type Bag, isEdit, take, type Taken } from './bag-record.ts';

const OUTDATED: Finding = {
  kind: 'check',
  detail: 'The folder has a later export of this server, so this one changes nothing.',
};

/**
 * The folders of Kepler's bags among these paths, with their slashes. An unfinished one counts too:
 * its table of contents would pass for a bibliography, and so publish what was hidden.
 */
export function bagsIn(paths: string[]): string[] {
  const tops = paths.filter((path) => /(^|\/)(bagit|manifest-\w+)\.txt$/.test(path)).map(folderOf);
  const sign = /^(data\/[^/]+\/record\.json|records\.csv)$/;
  return [...new Set(tops)].filter((top) =>
    paths.some((path) => path.startsWith(top) && sign.test(path.slice(top.length))),
  );
}

/** What the folder remembers of this server's other exports. */
function earlierExports(
  { state }: Run,
  { server, time }: BagIndex,
): Pick<Bag, 'idOfKey' | 'isOutdated'> {
  const known = { idOfKey: new Map<string, string>(), isOutdated: false };
  for (const id of state.ids()) {
    const said = state.memoryOf(id)?.bags?.[server];
    if (said?.key && !isEdit(id)) known.idOfKey.set(said.key, id);
    if (said && said.time > time) known.isOutdated = true;
  }
  return known;
}

export async function importBag(run: Run, source: Export, top: string): Promise<void> {
  const { report } = run;
  const { manifest, altered, intact } = await readManifests(source, top);
  const index = await readIndex(source, top, intact);
  const detail = 'It is missing, or not as the tag manifest says.';
  for (const id of altered) report.add({ id }, [{ kind: 'check', detail }]);
  const present = new Map<string, string>();
  for (const path of source.files.keys())
    if (path.startsWith(`${top}data/`) && !isClutter(path))
      present.set(path.slice(top.length).normalize(), path);
  const entries = new Map<string, string[]>();
  for (const path of new Set([...manifest.keys(), ...present.keys()])) {
    const [, entry, name = ''] = /^data\/([^/]+)\/(.+)$/s.exec(path) ?? [];
    if (!entry) report.add({ id: path }, [{ kind: 'check', detail: 'It belongs to no record.' }]);
    else
      entries.set(entry, [...(entries.get(entry) ?? []), ...(name === RECORD_FILE ? [] : [name])]);
  }
  run.expected = report.records + entries.size;
  const bag: Bag = {
    ...index,
    ...earlierExports(run, index),
    source,
    manifest,
    present,
    published: new Map([...run.folders.keys()].map((id) => [recordIdFor(id), id])),
    rowOf: new Map(index.rows?.map((row) => [row.folder, row])),
    taken: new Set(),
    withOwnFields: new Set(),
  };
  if (bag.isOutdated) report.add({ id: `${top}bag-info.txt` }, [OUTDATED]);
  for (const [entry, names] of entries) {
    const subject: Subject = { id: `data/${entry}` };
    const { outcome, findings } = await take(run, bag, [entry, names], subject).catch(
      (error: unknown): Taken => {
        if (!(error instanceof UserError)) throw error;
        return {
          outcome: 'not imported',
          findings: [{ kind: 'not imported', detail: error.message }],
        };
      },
    );
    run.staging.discard();
    report.countRecord(outcome);
    const files = {
      new: 'copied',
      updated: 'already there',
      unchanged: 'already there',
      'removed by you': 'removed by you',
    } as const;
    if (outcome !== 'outdated')
      report.countFile(
        outcome in files ? files[outcome as keyof typeof files] : 'failed',
        names.length,
      );
    report.add(subject, findings);
  }
  if (!bag.isOutdated) followAbsences(run, index, bag.taken);
  const { withOwnFields } = bag;
  if (withOwnFields.size === 0) return;
  const advice = `The community's own fields are filled in ${counted(withOwnFields.size, 'record')}. Their values are kept. To show them, import this file under Profile in the new server's /admin.`;
  report.add({ id: PROFILE_FILE }, [{ kind: 'check', detail: advice }]);
}
