import type { Seconds } from '../time.ts';
import type { Announcement } from './events.ts';
import type { Question } from './receipts.ts';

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

export interface ArcToRelay {
  'receipts-changed': (archivelet: string, ids: string[]) => void;
}
