import { dirname, join, resolve } from 'node:path';
import { systemClock } from '../../../core/time.ts';
import { UserError } from '../../../core/user-error.ts';
import { refuseUnfit } from '../data-folder.ts';
import { DatabaseReader, filesOfDatabase } from '../database-reader.ts';
import { isDanglingLink, moveEntries, replacedName } from '../../system/durable-files.ts';
import { lockRole, ROLES } from '../folder-locks.ts';
import type { PartName } from '../../settings/settings.ts';
import { expectParts, type Fault, faultsOf } from './expectation.ts';
import { partsOf } from './parts.ts';

const COSTS: Record<PartName, string[]> = {
  cache: [
    "Records stay, but their files can be read only while the author's app is open.",
    'Arc copies each file again when its author is next online. A file that only this server had is lost.',
  ],
  catalogue: [
    "The profile, the outside repositories, the read counts and the reasons for decisions are lost. An author's records return when the author is next online.",
    'The new catalogue replays the whole journal, so what the journal knows to be hidden stays hidden. Set the profile and review in /admin before authors connect.',
    'Cached files are set aside for 30 days, and are taken back as their records return.',
  ],
  registry: [
    'Authors register again when they next open the app, which may take an invitation.',
    'Arc remembers the keys of the authors that it knows: they get their ids back, and nobody else does.',
  ],
  journal: [
    'Nothing changes for readers or authors.',
    'A backup made before now can no longer be brought up to date: restoring it may bring back what was hidden since. Make a new backup once the server has started.',
  ],
};

/** What would be in the new part's way: what is left of a database, or a link to nowhere. */
function remainsOf(folder: string, { name, path }: Fault): string[] {
  if (name === 'catalogue' || name === 'registry') return filesOfDatabase(path);
  return [dirname(path), path].filter((each) => isDanglingLink(join(folder, each)));
}

/** Lets the next start begin a part anew. It deletes nothing, and takes only a part that is gone. */
export function acceptLoss(name: PartName, data: string): void {
  const folder = resolve(data);
  refuseUnfit(folder);
  const reader = new DatabaseReader(folder);
  const roles = ROLES.filter((role) => partsOf(role).some((part) => part.name === name));
  const faults = roles.flatMap((role) => faultsOf(reader, role, true));
  const lost = faults.filter((fault) => fault.name === name);
  if (lost.length === 0) {
    throw new UserError(`${folder} has not lost its ${name}. Nothing was changed.`);
  }
  const releases = lost.map(({ role }) => lockRole(folder, role));
  const aside = join(folder, replacedName(folder, systemClock()));
  for (const part of lost) {
    const others = faults.filter((fault) => fault.role === part.role && fault !== part);
    const remained = moveEntries(remainsOf(folder, part), folder, aside);
    expectParts(
      folder,
      part.role,
      others.map((fault) => fault.name),
    );
    console.log(`The next start begins ${join(folder, part.path)} anew.`);
    if (remained) console.log(`What was left of it is in ${aside}.`);
  }
  for (const release of releases) release();
  console.log(['What that costs:', ...COSTS[name]].join('\n  '));
  console.log('If it turns up before that start, put it back, and nothing is lost.');
}
