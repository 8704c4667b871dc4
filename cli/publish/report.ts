import { contentOf } from '../../core/archivelet/library.ts';
import { type Safety, safetyOf } from '../../core/archivelet/safety.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { Membership } from '../../core/archivelet/tables.ts';
import type { Destinations } from './destinations.ts';
import { type EntryReport, reportEntry } from './entry-report.ts';
import type { Outcome } from './publish-entries.ts';
import { adminPageOf, COPY_FAULTS, counted, printable } from './wording.ts';

/** What `--json` prints. */
export interface Report {
  /** All that the folder says is confirmed. In a dry run: nothing is known to stand in the way. */
  safe: boolean;
  dryRun: boolean;
  communities: {
    community: string;
    archivelet?: string;
    safe: boolean;
    reason?: string;
    note?: string;
  }[];
  records: EntryReport[];
}

/** It names files, since they may be those of a record that is not in the folder. */
function shortfall({ faults }: Safety, member: Membership): string {
  const named = faults.slice(0, 3).map(({ record, file, fault }) => {
    return `${file.name} of "${contentOf(record)?.metadata.title}" is not copied: ${COPY_FAULTS[fault]}.`;
  });
  if (faults.some(({ fault }) => fault === 'quota'))
    named.push(`Ask the administrator to raise its quota ${adminPageOf(member)}.`);
  return ['It has not taken every record and file.', ...named].join(' ');
}

function addressNote(store: Store, member: Membership): string | undefined {
  const receipts = store.receiptsIn(member.id);
  const standings = [...store.publicationsIn(member.id).values()].flatMap(({ item }) =>
    item.withdrawn || !item.content.formerAddresses ? [] : [receipts.get(item.id)?.formerAddresses],
  );
  if (standings.length === 0 || standings.some((each) => each && each !== 'waiting'))
    return undefined;
  return `The former addresses of ${counted(standings.length, 'record')} will redirect once the administrator presses "Allow former addresses" ${adminPageOf(member)}.`;
}

/** `reasons` has an entry for each membership that has been connected, empty if all is well. */
export function reportOf(
  store: Store,
  { usual, failed, dryRun, shortages }: Destinations,
  outcomes: Outcome[],
  reasons: ReadonlyMap<string, string | undefined>,
): Report {
  const communities: Report['communities'] = [];
  for (const member of store.memberships) {
    const { id, origin, identity, registered } = member;
    if (!usual.includes(id) && !registered) continue;
    const safety = safetyOf(store, id);
    const safe = dryRun || safety.safe;
    const unsafe = safe ? undefined : shortfall(safety, member);
    // One that `--to` no longer names may be down, so long as nothing waits for it.
    const trouble = usual.includes(id) || !safe ? reasons.get(id) : undefined;
    const reason = [trouble, shortages.get(id)].filter(Boolean).join(' ') || unsafe;
    const note = addressNote(store, member);
    communities.push({ community: origin, archivelet: identity.id, safe: !reason, reason, note });
  }
  for (const [community, reason] of failed) communities.push({ community, safe: false, reason });
  const records = outcomes.map((outcome) => reportEntry(store, outcome));
  const safe =
    communities.every((each) => each.safe) && records.every((each) => each.problems.length === 0);
  return { safe, dryRun, communities, records };
}

export function linesOf(record: EntryReport, dryRun: boolean): string[] {
  const { entry, change, communities, dois = [], problems, notes } = record;
  const places = communities.map(({ community, url = community, state, reason }) => {
    const label = reason ?? state.replace(/^./, (first) => first.toUpperCase());
    return state === 'published' || (dryRun && state === 'pending') ? url : `${url} (${label})`;
  });
  const done = dryRun && !['unchanged', 'skipped'].includes(change) ? `would be ${change}` : change;
  const head = [`${entry}: ${done.replace('be new version', 'be a new version')}`, ...places];
  const given = dois.map(({ doi, state }) => `DOI ${doi} (${state})`);
  const rest = [...given, ...problems, ...notes].map((line) => `  ${line}`);
  return [head.join('  '), ...rest].map(printable);
}

export function verdictOf({ safe, dryRun, communities, records }: Report): string[] {
  const counts = new Map<string, number>();
  for (const { change } of records) counts.set(change, (counts.get(change) ?? 0) + 1);
  const tally = [...counts].map(([change, count]) => `${count.toLocaleString('en')} ${change}`);
  const faulty = records.filter(({ problems }) => problems.length > 0).length;
  const attention =
    faulty > 0 ? ` ${counted(faulty, 'entry needs', 'entries need')} attention.` : '';
  const verdict = safe ? 'Safe to close.' : 'Not everything is published.';
  return [
    ...communities.flatMap(({ community, reason, note }) =>
      [note, reason].flatMap((text) => (text ? [`${community}: ${text}`] : [])),
    ),
    `${tally.join(', ') || 'The folder has no entries'}. ${dryRun ? 'This was a dry run, and changed nothing.' : verdict}${attention}`,
  ].map(printable);
}

export function print(report: Report, json: boolean | undefined): void {
  const lines = json
    ? [JSON.stringify(report)]
    : [...report.records.flatMap((each) => linesOf(each, report.dryRun)), ...verdictOf(report)];
  console.log(lines.join('\n'));
}
