import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Item, PublishedItem } from '../../core/record.ts';
import { judge, supersede } from '../../core/revision.ts';
import type { Clock } from '../../core/time.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import { type Citation, citationOf, CITED } from '../catalogue/citation.ts';
import { holdingFor, withCorrections } from '../catalogue/correction.ts';
import type { Corrections } from '../catalogue/corrections.ts';
import type { Database } from '../catalogue/database.ts';
import type { Decisions } from '../catalogue/decisions.ts';
import { digestOf } from '../catalogue/digest.ts';
import { recordKey } from '../catalogue/keys.ts';
import { fileMarks } from '../catalogue/marks.ts';
import { descendsFrom, restricted, restrictionAfter, tightened } from '../catalogue/restriction.ts';
import type { Revision, Submission, Submissions } from '../catalogue/submissions.ts';
import type { Erasures } from '../catalogue/erasures.ts';
import type { Community } from './community.ts';
import type { Trust } from './trust.ts';
import { type Digested, statusOf } from './validation.ts';

const RECHECKS_PER_COMMIT = 100;

/** A revision with the datestamp that its archivelet gave it, which provenance passes on. */
export type Harvested = Item & { datestamp?: string };

interface IngestDeps {
  database: Database;
  catalogue: Catalogue;
  submissions: Submissions;
  decisions: Decisions;
  erasures: Erasures;
  corrections: Corrections;
  community: Community;
  trust: Trust;
  clock: Clock;
}

function digested(revision: Revision | undefined): Digested | undefined {
  if (!revision || revision.item.withdrawn) return undefined;
  return { digest: revision.digest, content: revision.item.content };
}

/** The journal holds no address, so a tombstone from it gives way to the same one with its `movedTo`. */
function replaces(item: Item, held: Item): boolean {
  const verdict = judge(held.lineage, item);
  const completes = item.withdrawn && held.withdrawn && Boolean(item.movedTo) && !held.movedTo;
  return verdict === 'newer' || (verdict === 'same' && completes);
}

/** Decides what becomes of each revision that an archivelet sends. Tabs are not trusted. */
export class Ingest extends EventEmitter<{
  /** A record that waited is accepted with no decision of its own. It fires inside the transaction. */
  released: [record: { key: string; source: string }];
}> {
  readonly #deps: IngestDeps;

  constructor(deps: IngestDeps) {
    super();
    this.#deps = deps;
  }

  /**
   * Stores each newer revision, in one transaction with `alongside`. Returns the identifiers
   * of new records that were refused because the archivelet has as many as it may.
   */
  accept(source: string, items: Harvested[], alongside?: () => void): string[] {
    const { database, catalogue, submissions, decisions, erasures, community } = this.#deps;
    const refused: string[] = [];
    database.transaction(() => {
      // A block can come while a page is on its way. The page is fetched again if it is lifted.
      if (decisions.blockOf(source) !== undefined || erasures.hasArchivelet(source)) return;
      alongside?.();
      let room: number | undefined;
      for (const { datestamp, ...item } of items) {
        catalogue.remind(source, item.id);
        const before = submissions.find(recordKey(source, item.id));
        room ??= community.profile.maxRecords - submissions.countOf(source);
        const surplus = !before && !erasures.turnedAway(source, item.id) && room-- <= 0;
        submissions.noteRefusal(source, item.id, surplus && !item.withdrawn);
        if (surplus) refused.push(item.id);
        else if (before || !this.#turnsAway(source, item))
          this.receive(source, item, before, datestamp);
      }
    });
    return refused;
  }

  /** Stores a revision, if it is newer than the latest of `before`. It needs a transaction. */
  receive(source: string, item: Item, before: Submission | undefined, datestamp?: string): void {
    const { submissions, clock } = this.#deps;
    const held = before?.latest.item.lineage;
    if (before && !replaces(item, before.latest.item)) return;
    const latest = submissions.addRevision(
      { ...item, lineage: supersede(item.lineage, held) },
      clock(),
      datestamp,
    );
    this.#settle({ key: recordKey(source, item.id), source, latest }, before);
  }

  /** Judges a record's latest revision again, after a decision on it or a change of the rules. */
  reconsider(key: string): void {
    const submission = this.#deps.submissions.find(key);
    if (submission) this.#settle(submission, submission);
  }

  /** Reconsiders the held-back records that a change of profile, review, trust or takedowns may free. */
  async recheck(closing?: AbortSignal): Promise<void> {
    const { database, submissions, community, trust } = this.#deps;
    const keys = [
      ...submissions.keys('invalid'),
      ...(community.review ? trust.waitingKeys() : submissions.keys('review')),
    ];
    for (let start = 0; start < keys.length; start += RECHECKS_PER_COMMIT) {
      database.transaction(() => {
        for (const key of keys.slice(start, start + RECHECKS_PER_COMMIT)) this.#recheckOne(key);
      });
      await setImmediate(undefined, { signal: closing });
    }
  }

  /** Nothing is stored of an erased record, or of a new one with an erased file: it would be the same again. */
  #turnsAway(source: string, item: Item): boolean {
    const { erasures } = this.#deps;
    const refused = erasures.has(recordKey(source, item.id)) || erasures.refusedIn(item).length > 0;
    if (refused) erasures.turnAway(source, item.id, item.lineage.revision, !item.withdrawn);
    else erasures.letIn(source, item.id);
    return refused;
  }

  #recheckOne(key: string): void {
    const { submissions, decisions } = this.#deps;
    const submission = submissions.find(key);
    // It may have been accepted, or its archivelet blocked, since the list was made.
    if (!submission?.status || decisions.blockOf(submission.source) !== undefined) return;
    this.#settle(submission, submission, true);
    if (submission.status.kind === 'review' && !submissions.find(key)?.status)
      this.emit('released', { key, source: submission.source });
  }

  #needsReview(
    key: string,
    source: string,
    item: PublishedItem,
    accepted: Item | undefined,
  ): boolean {
    const { community, trust, decisions, corrections } = this.#deps;
    if (!community.review) return false;
    // Trust skips no review after a rejection, or the smallest edit would get round that.
    if (trust.has(source) && !decisions.hasRejection(key)) return false;
    const standing = corrections.of(key);
    if (!accepted || standing.length === 0) return true;
    // An author who accepts a correction changes nothing that readers get.
    const [was, is] = [accepted, item].map((each) => digestOf(withCorrections(each, standing)));
    return was !== is;
  }

  /** Whether a withdrawn record comes back with text that the staff had corrected. */
  #returnsUncorrected(key: string, item: PublishedItem, accepted: Item | undefined): boolean {
    if (!accepted?.withdrawn) return false;
    return holdingFor(item, this.#deps.corrections.of(key)).some(({ lost }) => lost);
  }

  /** What readers last saw. There is none if a restore has lost a correction of it, which nobody could redo. */
  #citationOf({ key, accepted, citation }: Submission): Citation | undefined {
    if (accepted?.item.withdrawn !== false) return citation;
    const standing = this.#deps.corrections.of(key);
    const holding = holdingFor(accepted.item, standing);
    if (holding.some(({ lost, field }) => lost && CITED.includes(field))) return undefined;
    return citationOf(withCorrections(accepted.item, standing).content.metadata);
  }

  #settle(
    { key, source, latest }: Pick<Submission, 'key' | 'source' | 'latest'>,
    before: Submission | undefined,
    onlyIfChanged = false,
  ): void {
    const { catalogue, submissions, decisions, corrections, erasures, community } = this.#deps;
    const { item, digest } = latest;
    const accepted = digested(before?.accepted);
    const passed = {
      key,
      source,
      latest,
      accepted: latest,
      status: undefined,
      citation: undefined,
    };
    if (item.withdrawn) {
      const citation = before && this.#citationOf(before);
      corrections.dropTexts(key);
      return catalogue.put({ ...passed, citation }, undefined);
    }

    const standing = submissions.restriction(key);
    const current = !standing || descendsFrom(item.lineage, standing.revision);
    const restriction = current
      ? restrictionAfter(standing, accepted, item)
      : tightened(standing, digested(before?.latest)?.content, item.content);
    const known = new Set(fileMarks(source, before?.accepted?.item));
    const newFiles = fileMarks(source, item).filter((mark) => !known.has(mark));
    const decision = decisions.on(key, digest);
    // It needs a new approval, even with review off: the correction may have removed what is private.
    const uncorrected = this.#returnsUncorrected(key, item, before?.accepted?.item);
    const status = statusOf(
      { digest, content: item.content },
      {
        accepted,
        validated: before?.status?.kind === 'invalid' ? undefined : digested(before?.latest),
        decision: uncorrected && decision?.approved ? undefined : decision,
        restriction,
        current,
        takenDownFile: Boolean(decisions.takedownMarked(newFiles)) || erasures.recognises(newFiles),
        profile: community.profile,
        review: uncorrected || this.#needsReview(key, source, item, before?.accepted?.item),
      },
    );
    if (onlyIfChanged && isDeepStrictEqual(status, before?.status)) return;
    if (status) {
      // The profile holds it back by itself now, and may free it again.
      if (current && status.kind === 'invalid') delete restriction.held;
      const held = { ...passed, accepted: before?.accepted, citation: before?.citation, status };
      return catalogue.put(held, restriction);
    }
    if (current) {
      corrections.follow(key, item);
      return catalogue.put(passed, undefined);
    }
    // The restriction's embargoes belong to another accepted revision, so they do not apply.
    if (digest !== restriction.accepted) delete restriction.embargoes;
    const closes = !isDeepStrictEqual(restricted(item.content, restriction), item.content);
    catalogue.put({ ...passed, status: closes ? { kind: 'outdated' } : undefined }, restriction);
  }
}
