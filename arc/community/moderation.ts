import { EventEmitter } from 'node:events';
import type { Item } from '../../core/record.ts';
import type { Clock } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Correction } from '../catalogue/correction.ts';
import type { Corrections } from '../catalogue/corrections.ts';
import type { Database } from '../catalogue/database.ts';
import type { Decisions, Takedown } from '../catalogue/decisions.ts';
import { fileMarks, type Marked, originMarks } from '../catalogue/marks.ts';
import type { RepositoryRecords } from '../catalogue/repository-records.ts';
import type { Submission, Submissions } from '../catalogue/submissions.ts';
import { originKey } from '../catalogue/works.ts';
import { changeOf, type CorrectionRequest, revisionToCorrect } from './correcting.ts';
import type { Ingest } from './ingest.ts';

interface ModerationDeps {
  database: Database;
  catalogue: Catalogue;
  submissions: Submissions;
  repositoryRecords: RepositoryRecords;
  decisions: Decisions;
  corrections: Corrections;
  ingest: Ingest;
  clock: Clock;
}

/** All that Arc has under one key, for the administrator's eyes. */
export interface ModeratedRecord extends Marked {
  key: string;
  source: string;
  /** What readers see, or would see but for a takedown or a block, before its corrections. */
  accepted: Item | undefined;
  /** Only an archivelet's record has one. */
  submission: Submission | undefined;
  corrections: Correction[];
  /** Its own, or that of the same record under another key. */
  takedown: Takedown | undefined;
}

/** What staff have done to a record, for whoever tells its author. */
export interface ModerationEvent {
  key: string;
  source: string;
  kind: 'approved' | 'rejected' | 'corrected' | 'taken-down' | 'restored';
  /** For the author. It may be empty. */
  reason: string;
}

/** Why the revision with some digest cannot be decided on. */
export type Undecidable = 'changed' | 'decided' | 'blocked';

const WHY_UNDECIDABLE: Record<Undecidable, string> = {
  changed: 'Its author has changed or withdrawn this record meanwhile.',
  decided: 'It no longer waits for a decision.',
  blocked: 'Unblock its archivelet first.',
};

/** Staff's decisions on single records and archivelets. Each step is one transaction. */
export class Moderation extends EventEmitter<{
  /** It fires inside the transaction, once the record stands as the step leaves it. */
  moderated: [event: ModerationEvent];
}> {
  readonly #deps: ModerationDeps;

  constructor(deps: ModerationDeps) {
    super();
    this.#deps = deps;
  }

  find(key: string): ModeratedRecord | undefined {
    const { submissions, repositoryRecords, decisions } = this.#deps;
    const submission = submissions.find(key);
    if (!submission) {
      const found = repositoryRecords.find(key);
      const blank = { takedown: undefined, submission, corrections: [] };
      return found && { ...blank, ...found, key, accepted: found.item };
    }
    const { source, latest } = submission;
    const accepted = submission.accepted?.item;
    const first = { baseUrl: '', identifier: latest.item.id };
    const marks = [...fileMarks(source, accepted), ...originMarks(first, accepted ?? latest.item)];
    const [takedown, corrections] = [decisions.takedown(key), this.#deps.corrections.of(key)];
    return {
      key,
      source,
      accepted,
      submission,
      corrections,
      takedown,
      marks,
      origin: originKey(first),
    };
  }

  /** `seen` is how the record stood for the reviewer, so that none overrules another unawares. */
  whyUndecidable(key: string, digest: string, seen?: string): Undecidable | undefined {
    const { source = '', latest, status } = this.#deps.submissions.find(key) ?? {};
    if (latest?.digest !== digest || status?.kind === 'invalid') return 'changed';
    const isOpen = status?.kind === 'review' || status?.kind === 'rejected';
    if (!isOpen || (seen && seen !== status.kind)) return 'decided';
    return this.#deps.decisions.blockOf(source) === undefined ? undefined : 'blocked';
  }

  /** Approves the content that the reviewer saw or, given a reason, rejects it. */
  decide(key: string, digest: string, rejection?: string): void {
    const { database, submissions, decisions, corrections, ingest } = this.#deps;
    const obstacle = this.whyUndecidable(key, digest);
    if (obstacle) throw new UserError(WHY_UNDECIDABLE[obstacle]);
    const { source = '', accepted } = submissions.find(key) ?? {};
    const kind = rejection === undefined ? 'approved' : 'rejected';
    database.transaction(() => {
      // It was published again, and the reviewer takes it without the corrections that it once had.
      if (kind === 'approved' && accepted?.item.withdrawn) corrections.settleLost(key);
      decisions.decide(key, digest, rejection);
      ingest.reconsider(key);
      this.emit('moderated', { key, source, kind, reason: rejection ?? '' });
    });
  }

  /** The values must be valid. A waiting revision is approved with them. */
  correct(key: string, { target, values, maker, note }: CorrectionRequest): void {
    const { database, submissions, corrections, catalogue, clock } = this.#deps;
    const submission = submissions.find(key);
    const item = revisionToCorrect(submission, target);
    if (!submission || !item) throw new UserError(WHY_UNDECIDABLE.changed);
    database.transaction(() => {
      let isNews = false;
      for (const [field, value] of values) {
        const change = changeOf(submission, item, field, value);
        corrections.put(change, { value, maker, note, time: clock() });
        isNews ||= change.digest !== change.original;
      }
      if (target === 'waiting') this.decide(key, submission.latest.digest);
      else catalogue.refresh([key]);
      // The author is not told of a correction that only restores their own values.
      if (!isNews) return;
      this.emit('moderated', { key, source: submission.source, kind: 'corrected', reason: note });
    });
  }

  takeDown(key: string, reason: string): void {
    const { database, decisions } = this.#deps;
    const record = this.find(key);
    const shows = record?.accepted?.withdrawn === false || record?.submission?.citation;
    if (!record || !shows) throw new UserError('No listed record has that key.');
    database.transaction(() => {
      decisions.takeDown({ key, source: record.source, reason }, record);
      this.followTakedown(key);
      this.emit('moderated', { key, source: record.source, kind: 'taken-down', reason });
    });
  }

  async undoTakedown(key: string): Promise<void> {
    const { database, decisions, ingest } = this.#deps;
    const takedown = decisions.takedown(key) ?? this.find(key)?.takedown;
    if (!takedown) throw new UserError('It is not taken down.');
    database.transaction(() => {
      decisions.undoTakedown(takedown.key);
      this.followTakedown(takedown.key);
      const { source } = takedown;
      this.emit('moderated', { key: takedown.key, source, kind: 'restored', reason: '' });
    });
    // A record may be waiting only because it has one of the files.
    await ingest.recheck();
  }

  /** Brings a record and its copies from other sources into line with its takedown, or the lack of one. */
  followTakedown(key: string, origin?: number): void {
    this.#deps.catalogue.refresh([key]);
    this.#deps.repositoryRecords.refresh(key, origin);
  }

  /** Also turns down an archivelet that waits for approval. */
  block(source: string, reason: string): void {
    const { database, catalogue, submissions, decisions } = this.#deps;
    database.transaction(() => {
      decisions.block(source, reason);
      catalogue.refresh(submissions.keysOf(source));
      catalogue.announceShutOut(source);
    });
  }

  /** What was taken down on its own stays down. */
  async unblock(source: string): Promise<void> {
    const { database, catalogue, submissions, decisions, ingest } = this.#deps;
    database.transaction(() => {
      decisions.unblock(source);
      catalogue.refresh(submissions.keysOf(source));
    });
    // Its held-back records have missed any change of the profile meanwhile.
    await ingest.recheck();
  }
}
