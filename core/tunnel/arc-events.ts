import type { Contact } from '../identity.ts';
import type { Seconds } from '../time.ts';
import type { Announcement } from './events.ts';
import type { Question } from './receipts.ts';
import type { Pass, Rules } from './rules.ts';

export interface Presence {
  id: string;
  name: string;
  lastSeen: Seconds;
  /** Null while the archivelet is offline. */
  announcement: Announcement | null;
}

export interface Read {
  archivelet: string;
  sha256: string;
  /** Tells repeats apart, and is never stored. */
  reader: string;
}

export function readerOf(address: string, userAgent: string | undefined): string {
  return `${address} ${userAgent ?? ''}`;
}

/** The header by which Arc marks a request that it passes on for a reader. */
export const FOR_READER = 'kepler-for-reader';

export interface RelayToArc {
  /** Everyone online when Arc connects, then each change. */
  presence: (presence: Presence) => void;
  read: (read: Read) => void;
  ask: (archivelet: string, question: Question, answer: (reply: ArcReply) => void) => void;
}

export type ArcReply = { answer: unknown } | { failure: string };

export interface Member extends Contact {
  id: string;
  registered: Seconds;
}

/** What Arc may have the relay do. Each answers once it holds on every node. */
export interface Commands {
  rules: (rules: Rules) => Promise<void>;
  /** Those of these ids that are registered. */
  members: (ids: string[]) => Promise<Member[]>;
  /** The first of those who wait for approval and are not blocked. */
  applicants: () => Promise<Member[]>;
  approve: (id: string) => Promise<void>;
  /** Lets the next login that has this token bind its key to the id, once. */
  offerKey: (id: string, pass: Pass) => Promise<void>;
}

export interface ArcToRelay {
  command: (name: keyof Commands, given: unknown[], answer: (reply: ArcReply) => void) => void;
  'receipts-changed': (archivelet: string, ids: string[]) => void;
}
