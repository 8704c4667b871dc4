import { allFiles } from '../../../core/record.ts';
import { upgradeItem } from '../../../core/record-upgrade.ts';
import type { RecordEvent, WithdrawalEvent } from '../../catalogue/journal.ts';
import { recordKey } from '../../catalogue/keys.ts';
import {
  entrustedIn,
  type FileAccess,
  REMOVED,
  type Restriction,
} from '../../catalogue/restriction.ts';
import type { Revision, Submission } from '../../catalogue/submissions.ts';
import type { Stores } from '../stores.ts';

/** What the journal tells of one record since the backup. */
interface History {
  source: string;
  withdrawal?: WithdrawalEvent;
  /** The last event, unless that is the withdrawal. */
  last?: RecordEvent;
  /** The digest that readers last had, if any event names one. */
  shown?: string;
  /** The files that readers last had, if any event names a version that they had. */
  shownFiles?: FileAccess;
  /** Every file that the record has had meanwhile. A stale device may bring any of them back. */
  files: Set<string>;
  /** Every file that the community has been asked to hold meanwhile. */
  entrusted: Set<string>;
}

function hashesOf(revision: Revision | undefined): string[] {
  const files = revision?.item.withdrawn === false ? allFiles(revision.item.content) : [];
  return files.map(({ sha256 }) => sha256);
}

/** A tombstone cites the accepted revision, which must be the one that readers last had. */
function asShown(held: Submission, digest: string | undefined): Submission {
  if (digest === undefined) return held;
  const accepted = [held.accepted, held.latest].find((revision) => revision?.digest === digest);
  return { ...held, accepted, citation: undefined };
}

/** Lets readers have no more of the backup's revisions than they had of the later ones. */
function restrictionOf(
  last: RecordEvent,
  { files, shownFiles, entrusted: since }: History,
  held: Submission | undefined,
  saved: Restriction | undefined,
): Restriction {
  const { revision, caching, accepted, digest } = last;
  const listed = new Set(hashesOf(held?.latest.digest === accepted ? held.latest : held?.accepted));
  // After an earlier restore that lacked the record, readers had none of it though nothing was removed.
  const isRemoved = (sha256: string): boolean =>
    shownFiles ? !(sha256 in shownFiles) : saved?.closed[sha256] === REMOVED;
  const closed: FileAccess = {};
  for (const sha256 of [...files, ...listed, ...hashesOf(held?.latest)]) {
    const waiting = listed.has(sha256) && isRemoved(sha256) ? undefined : last.waiting?.[sha256];
    const access = last.files[sha256] ?? waiting ?? REMOVED;
    if (access) closed[sha256] = access;
  }
  // The backup's waiting revision, where a later one replaced it; and one that broke a later profile.
  const superseded = held?.status && held.latest.digest !== digest ? [held.latest.digest] : [];
  const heldBack = [...superseded, ...(last.invalid ? [digest] : [])];
  // The journal's embargoes are those of its accepted revision, which the backup may lack.
  const isSaved = [held?.accepted, held?.latest].some((each) => each?.digest === accepted);
  const embargoes = isSaved ? last.embargoes : saved?.embargoes;
  // A held file that its author has opened since is still closed in the backup, and must keep its copy.
  const inBackup = [held?.accepted, held?.latest].flatMap((each) =>
    each?.item.withdrawn === false ? entrustedIn(each.item.content) : [],
  );
  const opened = [...inBackup, ...(saved?.entrusted ?? []), ...since].filter(
    (sha256) => (last.files[sha256] ?? last.waiting?.[sha256]) === '',
  );
  const entrusted = [...new Set([...(last.entrusted ?? []), ...opened])];
  return {
    revision,
    caching,
    closed,
    embargoes,
    entrusted,
    ...(accepted && { accepted }),
    held: heldBack,
  };
}

/** Replays what authors did since a backup. The journal has no text, so it can only close. */
export class RecordReplay {
  readonly #stores: Stores;
  readonly #histories = new Map<string, History>();

  constructor(stores: Stores) {
    this.#stores = stores;
  }

  add(event: RecordEvent | WithdrawalEvent): void {
    const { source } = event;
    const key = recordKey(source, event.type === 'record' ? event.identifier : event.tombstone.id);
    const history = this.#histories.get(key) ?? {
      source,
      files: new Set<string>(),
      entrusted: new Set<string>(),
    };
    this.#histories.set(key, history);
    if (event.type === 'withdrawal')
      return void Object.assign(history, { withdrawal: event, last: undefined });
    history.last = event;
    if (event.embargoes.length > 0) history.shownFiles = event.files;
    for (const sha256 of event.entrusted ?? []) history.entrusted.add(sha256);
    if (event.accepted) history.shown = event.accepted;
    for (const sha256 of Object.keys({ ...event.files, ...event.waiting }))
      history.files.add(sha256);
  }

  apply(): void {
    const { submissions, sources, ingest } = this.#stores;
    for (const [key, history] of this.#histories) {
      const { source, withdrawal, last, shown } = history;
      const before = submissions.find(key);
      // What was withdrawn shows again only if its author published the very same again.
      const again = [before?.accepted, before?.latest].some(
        (revision) => revision?.digest && revision.digest === last?.accepted,
      );
      if (withdrawal && !again) {
        sources.ensure(source);
        ingest.receive(source, upgradeItem(withdrawal.tombstone), before && asShown(before, shown));
      }
      if (!last) continue;
      const held = submissions.find(key);
      submissions.restrict(key, restrictionOf(last, history, held, submissions.restriction(key)));
      if (held && !held.latest.item.withdrawn) ingest.reconsider(key);
    }
  }
}
