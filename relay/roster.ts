import { EventEmitter } from 'node:events';
import type { Clock } from '../core/time.ts';
import type { Presence } from '../core/tunnel/arc-events.ts';
import type { Announcement } from '../core/tunnel/events.ts';
import type { Registry } from './registry.ts';
import type { TabSocket, Tunnel } from './tunnel.ts';

/** A connection that has logged in. It is online once it has an announcement. */
export interface Tab {
  id: string;
  name: string;
  device: string;
  socket: TabSocket;
  tunnel: Tunnel;
  announcement: Announcement | null;
}

/** Who is connected now: at most one tab for each archivelet. */
export class Roster extends EventEmitter<{ presence: [Presence] }> {
  readonly #tabs = new Map<string, Tab>();
  readonly #registry: Registry;
  readonly #clock: Clock;
  /** Those who left since the last `flush`, and when. */
  readonly #left = new Map<string, number>();

  constructor(registry: Registry, clock: Clock) {
    super();
    this.#registry = registry;
    this.#clock = clock;
  }

  tab(id: string): Tab | undefined {
    return this.#tabs.get(id);
  }

  tabs(): Tab[] {
    return [...this.#tabs.values()];
  }

  online(id: string): Tab | undefined {
    const tab = this.#tabs.get(id);
    return tab?.announcement ? tab : undefined;
  }

  /** Undefined where the registry's own figure is the latest. */
  lastSeen(id: string): number | undefined {
    return this.online(id) ? this.#clock() : this.#left.get(id);
  }

  presenceOf({ id, name, announcement }: Tab): Presence {
    return { id, name, announcement, lastSeen: this.#clock() };
  }

  /** The newer connection serves; the older is told so, and does not come back by itself. */
  join(tab: Tab): void {
    const older = this.#tabs.get(tab.id)?.socket;
    older?.emit('replaced');
    older?.disconnect();
    this.#tabs.set(tab.id, tab);
    tab.socket.on('disconnect', () => {
      this.announce(tab, null);
      if (this.#tabs.get(tab.id) === tab) this.#tabs.delete(tab.id);
    });
  }

  announce(tab: Tab, announcement: Announcement | null): void {
    if (this.#tabs.get(tab.id) !== tab || (!announcement && !tab.announcement)) return;
    tab.announcement = announcement;
    if (!announcement) this.#left.set(tab.id, this.#clock());
    this.emit('presence', this.presenceOf(tab));
  }

  /** Writes who was seen when, in one commit, so that a crowd coming and going costs one flush. */
  flush(): void {
    const seen = new Map(this.#left);
    for (const { id, announcement } of this.#tabs.values()) {
      if (announcement) seen.set(id, this.#clock());
    }
    if (seen.size > 0) this.#registry.markSeen(seen);
    this.#left.clear();
  }
}
