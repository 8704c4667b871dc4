import type { Seconds } from '../../core/time.ts';
import type { Member } from '../../core/tunnel/arc-events.ts';
import type { Pass, Rules } from '../../core/tunnel/rules.ts';

export interface Registration extends Member {
  /** Rises with each change. */
  version: number;
  publicKey: string;
  /** False while it waits for approval. */
  admitted: boolean;
  /** The device that last caught up with Arc. */
  device: string | null;
  /** The administrator's offer to bind a new key. */
  rebind: Pass | null;
}

export type Seen = Registration & { lastSeen: Seconds };

export interface IssuedRules extends Rules {
  /** Rises with each change. */
  issued: number;
}

/** Where registrations and rules are kept. A write that has resolved survives a restart. */
export interface RegistryStore {
  get(id: string): Promise<Seen | undefined>;
  /** Returns false, and changes nothing, unless this is a higher version than the stored one. */
  put(registration: Registration): Promise<boolean>;
  /** In the order of ids. */
  page(admitted: boolean, after: string, limit: number): Promise<Seen[]>;
  markSeen(times: Map<string, Seconds>): Promise<void>;
  rules(): Promise<IssuedRules | undefined>;
  putRules(rules: IssuedRules): Promise<void>;
  close(): void;
}
