import type { RefusalCode } from '../../core/tunnel/events.ts';

export type LinkStatus =
  | { state: 'connecting' }
  /** A request from outside has been answered. `arc` says whether Arc is there to harvest. */
  | { state: 'online'; arc: boolean }
  /** The relay is out of reach; the link keeps trying. */
  | { state: 'unreachable' }
  /** By the Go offline switch. */
  | { state: 'offline' }
  /** Another device serves this archivelet now. The link waits until the author asks again. */
  | { state: 'replaced' }
  | { state: 'refused'; code: RefusalCode }
  /** The relay says no for now, and the link keeps trying. */
  | { state: 'deferred'; code: 'waiting' | 'blocked' | 'limit'; reason: string }
  /** This browser cannot answer requests: its storage or its service worker fails. */
  | { state: 'failing'; full: boolean };
