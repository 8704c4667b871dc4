import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { formatTime } from '../../core/time.ts';
import { DATABASE_OF } from '../data-folder/databases.ts';
import type { Role } from '../data-folder/folder-locks.ts';
import type { Manifest } from './manifest.ts';
import type { Settled } from './settle.ts';

export interface Restored {
  dataDir: string;
  manifest: Manifest;
  settled: Settled[];
  /** How many cached files the backup has, and how many of them the folder lacked. */
  files: number;
  copied: number;
}

const EVENT_NAMES: Record<string, string> = {
  record: "changes to a record's files, embargo or copy setting",
  'held-copy': 'copies of held files',
  opening: 'days on which held files opened',
  withdrawal: 'withdrawals',
  deletion: 'deletions by outside repositories',
  approval: 'approvals',
  rejection: 'rejections',
  correction: 'corrections (their text is lost: see Review in /admin)',
  'corrections-settled': 'lost corrections given up',
  trust: 'changes to which archivelets are trusted',
  'reports-closed': 'closings of reports',
  takedown: 'takedowns',
  'takedown-undone': 'takedowns undone',
  erasure: 'records erased for good',
  'archivelet-erasure': 'archivelets erased for good',
  block: 'blocks',
  unblock: 'blocks lifted',
  'source-removed': 'outside repositories removed',
  'source-added': 'outside repositories added (add them again)',
  key: 'new and replaced keys',
  rules: 'changes to blocks, invitations or review',
  doi: 'steps in registering DOIs',
  'doi-rules': 'changes to which records get a DOI',
  'former-addresses': 'former addresses allowed or stopped',
  quota: 'changes to a quota',
  review: 'changes to review',
  admission: 'changes to who may publish',
  profile: 'changes to the profile',
  'invitation-revoked': 'invitations revoked',
  staff: 'changes to staff (add again whoever joined since the backup)',
  'staff-removed': 'staff removed',
  'staff-notices': "changes to staff's digests and feeds",
  subscribed: 'authors who confirmed mail (whoever asked since the backup must ask again)',
  unsubscribed: 'authors who ended their mail',
  'metrics-token': 'changes of the metrics token',
  'secret-retired': "changes of the administrator's secret",
};

const AT_RISK: Record<Role, string> = {
  arc: 'withdrawals, embargoes, removed files, rejections, takedowns, blocks, erasures, replaced keys, revoked invitations, changes to staff and ended trust',
  relay: 'replaced keys',
};

const WHAT_TO_DO = [
  'If a later copy of the journal exists, restore again with --replace --journal PATH before you start.',
  'Otherwise keep the public out while you repeat rejections, takedowns, blocks, erasures, new keys and revocations in /admin.',
  'Check Staff and the trusted archivelets there: whoever was removed or given a new link can use the old one again.',
  'No held file opens until its author has opened the app, or you confirm its day on the overview.',
  'Ask the authors to open the app: that sends their withdrawals, embargoes and removed files again.',
];

/** Why the journals may lack some of what happened after the backup, if they may. */
export function doubtOf(
  { role, replays, later, endsEarly, hasPosition }: Settled,
  created: string,
): string | undefined {
  const [name, [first]] = [JOURNAL_FILES[role], replays];
  if (!first) return `No ${name} survives`;
  if (later[0])
    return `${name} goes on in ${later.join(' and ')}, perhaps after a move to another folder, and that was not replayed`;
  if (replays.every(({ origin }) => origin === 'backup')) {
    return `No ${name} survives that is later than the backup's copy`;
  }
  if (!hasPosition && first.started > Date.parse(created) / 1000) {
    return `${name} does not reach back to the backup: it was begun at ${formatTime(first.started)}`;
  }
  if (endsEarly) return `${name} ends before the last change that the replaced database had`;
  if (replays.every(({ whole }) => whole)) return undefined;
  return `${name} has a gap, or does not reach back to the backup`;
}

function describeReplay(role: Role, replay: Settled['replays'][number]): string[] {
  const { origin, path, counts, ends, derived } = replay;
  const lines = Object.entries(counts).map(
    ([type, count]) => `  ${EVENT_NAMES[type] ?? type}: ${count}`,
  );
  if (origin === 'backup' && lines.length === 0) return [];
  const end = ends === undefined ? '' : `, whose last entry is of ${formatTime(ends)}`;
  return [
    derived
      ? `Replayed the whole state of the replaced ${DATABASE_OF[role]}, which had no journal:`
      : `Replayed ${path}${end}:`,
    ...(lines.length > 0 ? lines : ['  nothing later than the backup']),
    ...(origin === 'named' || origin === 'mirror'
      ? ['  What was hidden after this copy was made may have come back.']
      : []),
  ];
}

/** What the operator reads when a restore is done. */
export function describeRestore({ dataDir, manifest, settled, files, copied }: Restored): string {
  const { created } = manifest;
  const replays = settled.flatMap((each) => each.replays);
  const had = (...types: string[]): boolean =>
    replays.some(({ counts }) => types.some((type) => counts[type]));
  const lines = [`Restored the backup of ${created} into ${dataDir}.`];
  if (files > 0) lines.push(`Cached files: ${copied} copied, ${files - copied} already there.`);
  for (const { foreign } of settled) {
    if (foreign)
      lines.push(`${foreign.path} had the history of another server, and was not replayed.`);
  }
  for (const each of settled)
    lines.push(...each.replays.flatMap((replay) => describeReplay(each.role, replay)));
  if (had('rejection', 'takedown', 'block')) {
    lines.push('The journal holds no text, so the reasons given since the backup are lost.');
  }
  if (had('profile')) {
    lines.push(
      'The profile was changed, and the journal holds only which own fields show. Check the rest in /admin.',
    );
  }
  const warnings = settled.flatMap((each) => {
    const doubt = doubtOf(each, created);
    return doubt
      ? `Warning: ${doubt}. These may be undone if they were made since ${created}: ${AT_RISK[each.role]}.`
      : [];
  });
  if (warnings.length > 0) {
    lines.push(
      '',
      ...warnings,
      'What they hid or shut out may have come back.',
      ...WHAT_TO_DO.map((step) => `  ${step}`),
    );
  }
  return lines.join('\n');
}
