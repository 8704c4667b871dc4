import type { Announcement } from '../core/tunnel/events.ts';
import type { RelayDeps } from './deps.ts';
import type { Tab } from './roster.ts';
import { TunnelError } from './tunnel.ts';

/** Decides whether anyone but Arc may reach a tab: only if the portal hides nothing that it serves. */
export class Clearance {
  readonly #deps: RelayDeps;
  /** A tab stays cleared until it announces a change. Arc revokes that through the relay's rules. */
  readonly #cleared = new WeakSet<Announcement>();

  constructor(deps: RelayDeps) {
    this.#deps = deps;
  }

  /** Throws the answer for the reader if not. */
  async require(id: string, tab: Tab | undefined): Promise<void> {
    const { rules, arc, publicUrl } = this.#deps;
    const closed = (): TunnelError =>
      new TunnelError('closed', `This archivelet's records are served by ${publicUrl}/oai only.`);
    if (!rules.servesPublic(id)) throw closed();
    const announcement = tab?.announcement;
    if (!announcement || this.#cleared.has(announcement)) return;
    const verdict = await arc.query('clearance', id).catch(() => undefined);
    if (verdict === 'unharvested') {
      throw new TunnelError(
        'busy',
        'The latest changes of this archivelet have yet to be checked.',
      );
    }
    // While Arc is away, the tab's own check against the profile is all that there is.
    if (verdict ? verdict === 'restricted' : !announcement.conforms) throw closed();
    if (verdict) this.#cleared.add(announcement);
  }
}
