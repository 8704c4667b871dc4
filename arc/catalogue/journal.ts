import * as fs from 'node:fs';
import { join } from 'node:path';
import type { FieldKey } from '../../core/archivelet/field-change.ts';
import type { DoiRules } from '../../core/doi.ts';
import {
  Journal,
  JOURNAL_FILES,
  type JournalPosition,
  type JournalTail,
} from '../../core/storage/journal.ts';
import type { Tombstone } from '../../core/record.ts';
import type { Clock } from '../../core/time.ts';
import type { KeyBinding } from '../../core/tunnel/arc-events.ts';
import type { Admission } from '../../core/tunnel/rules.ts';
import type { Caching, DocumentType } from '../../core/vocabulary.ts';
import type { SourceFile } from './claims.ts';
import type { Database } from './database.ts';
import type { FileAccess } from './restriction.ts';

/** How an archivelet's record stood after a revision came or was judged. */
export interface RecordEvent {
  type: 'record';
  source: string;
  identifier: string;
  revision: string;
  /** Of the latest revision and of the accepted one, which is empty if there is none. */
  digest: string;
  accepted: string;
  invalid?: true;
  caching: Caching;
  /** The files that readers get and, where they differ, those of the latest revision. */
  files: FileAccess;
  waiting?: FileAccess;
  /** Of each version that readers get. */
  embargoes: string[];
  /** The hashes of the files that the community is to hold, if there are any. */
  entrusted?: string[];
}

export interface WithdrawalEvent {
  type: 'withdrawal';
  source: string;
  tombstone: Tombstone;
}

/** A curator's correction of one field. Where the two fingerprints are equal, it undoes one. */
export interface CorrectionEvent {
  type: 'correction';
  key: string;
  field: FieldKey;
  version: number;
  /** Of the author's value, and of the curator's. */
  original: string;
  digest: string;
  /** The curator's value is empty, so a replay needs no text. */
  emptied?: true;
  /** Readers have never had the author's value. */
  unseen?: true;
}

/** A DOI cannot be deleted, so a restore must not forget one. The table `dois` explains the fields. */
export interface DoiEvent {
  type: 'doi';
  key: string;
  source: string;
  doi: string;
  stage: 'new' | 'sent' | 'registered';
  asked: 0 | 1;
  trial: 0 | 1;
}

/** What one of the staff may do. The subjects, the address and the link's token are hashes. */
export interface StaffEvent {
  type: 'staff';
  id: string;
  role: 'reviewer' | 'administrator';
  types: DocumentType[];
  subjects: string[];
  email: string;
  link: string;
}

/** A record is erased for good. It says enough for a tombstone, in a backup that lacks the record. */
export interface RecordErasure {
  type: 'erasure';
  key: string;
  source: string;
  /** Empty for a repository's record. */
  identifier: string;
  documentType: DocumentType;
  marks: string[];
  /** The hashes of the files that are refused from now on. */
  refused: string[];
  /** What its archivelet last offered. */
  tab?: { revision: string; published: boolean };
}

/** The erasures of its records follow. Its id is then blanked in all earlier lines. */
export interface ArchiveletErasure {
  type: 'archivelet-erasure';
  alias: string;
  spare: boolean;
  /** The hashes of the invitations' labels, and of the log's lines on them, that name its author. */
  mentions: string[];
}

/** How one of the staff hears of what waits. The feed's token and the link are hashes. */
export interface StaffNoticesEvent {
  type: 'staff-notices';
  person: string;
  frequency: 'hourly' | 'daily' | 'weekly' | 'never';
  language: string;
  feed: string;
  link: string;
}

/** Every change of visibility or access. Each holds ids and hashes, never text. */
export type JournalEvent =
  | RecordEvent
  | WithdrawalEvent
  | CorrectionEvent
  | { type: 'corrections-settled'; key: string }
  /** Without a key, the trust has ended. */
  | { type: 'trust'; source: string; publicKey?: string }
  | { type: 'reports-closed'; key: string; upTo: number }
  | DoiEvent
  | RecordErasure
  | ArchiveletErasure
  | StaffEvent
  | StaffNoticesEvent
  /** An author has confirmed the request for mail whose unsubscribe link has this hash. */
  | { type: 'subscribed'; source: string; hash: string }
  | { type: 'unsubscribed'; source: string }
  | { type: 'staff-removed'; id: string }
  | { type: 'doi-rules'; rules: DoiRules }
  /** An archivelet has delivered a file that the community holds. Its author may never send it again. */
  | ({ type: 'held-copy' } & SourceFile)
  /** The held files of this day and of all before it are open, and no others. */
  | { type: 'opening'; day: string }
  /** A repository has deleted one of its records. */
  | { type: 'deletion'; key: string }
  | { type: 'approval' | 'rejection'; key: string; digest: string }
  | { type: 'takedown'; key: string; source: string; marks: string[]; origin?: number }
  | { type: 'takedown-undone'; key: string }
  | { type: 'block' | 'unblock' | 'source-removed' | 'source-added'; source: string }
  | ({ type: 'key' } & KeyBinding)
  | { type: 'former-addresses'; source: string; allowed: boolean }
  | { type: 'quota'; source: string; bytes?: number }
  | { type: 'review'; on: boolean }
  | { type: 'admission'; admission: Admission }
  | { type: 'profile'; ownFields: string[] }
  | { type: 'invitation-revoked' | 'secret-retired' | 'metrics-token'; hash: string };

const POSITION = 'journal';

/** Arc's journal. The events of one transaction are flushed to it just before the commit. */
export class CatalogueJournal {
  readonly #file: Journal<JournalEvent>;
  readonly #database: Database;
  readonly #clock: Clock;
  #replaying = false;

  constructor(dataDir: string, database: Database, clock: Clock) {
    this.#file = new Journal(fs, join(dataDir, JOURNAL_FILES.arc));
    this.#database = database;
    this.#clock = clock;
    // Under the write lock, since a server and `kepler harvest` may start together.
    database.transaction(() => this.#file.create(clock()));
  }

  note(event: JournalEvent): void {
    if (!this.#replaying) this.#database.onCommit('before', this.#append, event);
  }

  /** The entries that the catalogue lacks: after a restore, or a crash between flush and commit. */
  unapplied(): JournalTail<JournalEvent> {
    return this.#file.unapplied(this.#position());
  }

  /** Runs `apply` in one transaction that notes nothing, and then counts these entries as applied. */
  replay({ entries }: JournalTail<JournalEvent>, apply: () => void): void {
    this.#database.transaction(() => {
      this.#replaying = true;
      try {
        apply();
      } finally {
        this.#replaying = false;
      }
      const last = entries.at(-1);
      if (last) this.#moveTo(last);
    });
  }

  readonly #append = (events: JournalEvent[]): void => {
    this.#moveTo(this.#file.append(this.#position(), this.#clock(), events));
  };

  #position(): JournalPosition | undefined {
    const json = this.#database.fact(POSITION);
    return json === undefined ? undefined : (JSON.parse(json) as JournalPosition);
  }

  #moveTo({ id, time }: JournalPosition): void {
    this.#database.setFact(POSITION, JSON.stringify({ id, time }));
  }
}
