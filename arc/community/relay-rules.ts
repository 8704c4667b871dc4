import { NO_CONTACT } from '../../core/community.ts';
import type { DoiRules } from '../../core/doi.ts';
import { type Clock, DAY, type Seconds } from '../../core/time.ts';
import type { Timekeeper } from '../../core/timekeeper.ts';
import { type Admission, logoHash, type Rules, tokenHash } from '../../core/tunnel/rules.ts';
import { UserError } from '../../core/user-error.ts';
import type { Corrections } from '../catalogue/corrections.ts';
import type { Decisions } from '../catalogue/decisions.ts';
import type { Repositories } from '../catalogue/repositories.ts';
import type { SourceKeys } from '../catalogue/source-keys.ts';
import type { Submissions } from '../catalogue/submissions.ts';
import type { Erasures } from '../catalogue/erasures.ts';
import type { RelayLink } from '../link/relay-link.ts';
import { type Community, newToken } from './community.ts';

const KEY_OFFER_LASTS = 7 * DAY;

interface RelayRuleDeps {
  community: Community;
  submissions: Submissions;
  decisions: Decisions;
  erasures: Erasures;
  corrections: Corrections;
  sourceKeys: SourceKeys;
  repositories: Repositories;
  relay: RelayLink;
  clock: Clock;
  timekeeper: Timekeeper;
  adminEmail: string | undefined;
  publicUrl: string;
  staff: { metricsHash: string | undefined };
  /** What holds until the administrator chooses. */
  admission: Admission;
  registrar: { offer: DoiRules | undefined } | undefined;
  sendsMail: boolean;
}

/**
 * OAI-PMH demands an address even where none is known. Every host that takes mail has a postmaster
 * (RFC 5321), so that one may reach the operator. Without a host name there is none to give.
 */
function standInContact(publicUrl: string): string {
  const { hostname } = new URL(publicUrl);
  return /\.[a-z][a-z\d-]*$/.test(hostname) ? `postmaster@${hostname}` : NO_CONTACT;
}

/** What Arc has the relay enforce. Each call resolves once it does, and rejects if it is away. */
export class RelayRules {
  readonly #deps: RelayRuleDeps;
  /** As the relay was last told. */
  #restricted = new Set<string>();
  #clockConfirmed: Seconds | undefined;

  constructor(deps: RelayRuleDeps) {
    this.#deps = deps;
  }

  get admission(): Admission {
    return this.#deps.community.admission ?? this.#deps.admission;
  }

  /** The address that harvesters are given, for the community and for each of its archivelets. */
  get contact(): string {
    return (
      this.#deps.adminEmail ??
      (this.#deps.community.profile.contact || standInContact(this.#deps.publicUrl))
    );
  }

  /** Whether the archivelet's own endpoint could show anything that the portal does not. */
  isRestricted(source: string): boolean {
    return this.#deps.community.review || this.#hides(source);
  }

  /** Whether a change to this archivelet's records has made the relay's rules out of date. */
  isStale(source: string): boolean {
    return !this.#deps.community.review && this.#restricted.has(source) !== this.#hides(source);
  }

  async send(): Promise<void> {
    const rules = this.#rules();
    this.#restricted = new Set(rules.restricted);
    await this.#deps.relay.sendRules(rules).catch(() => {
      throw new UserError(
        'This is saved, but the relay is not answering. It follows when it is back.',
      );
    });
  }

  /** Passes on the administrator's word that it is now this time. */
  confirmClock(now: Seconds): Promise<void> {
    this.#clockConfirmed = now;
    return this.send();
  }

  /** Returns the token of a link that binds a new key to the archivelet, once. It voids any earlier one. */
  async offerKey(source: string): Promise<{ token: string; expires: Seconds }> {
    const { relay, sourceKeys, clock } = this.#deps;
    const [token, expires] = [newToken(), clock() + KEY_OFFER_LASTS];
    // A registry that was lost may not know the id.
    const claim = sourceKeys.claimOn(source);
    if (claim) await relay.command('claimKey', claim);
    await relay.command('offerKey', source, { hash: tokenHash(token), expires });
    return { token, expires };
  }

  #hides(source: string): boolean {
    const { submissions, decisions, corrections } = this.#deps;
    return (
      submissions.holdsBack(source) ||
      decisions.hasTakedown(source) ||
      corrections.hasSource(source)
    );
  }

  #rules(): Rules {
    const { community, submissions, decisions, repositories, timekeeper } = this.#deps;
    const { profile, review } = community;
    return {
      profile: { ...profile, logo: '' },
      logo: logoHash(profile),
      contact: this.contact,
      admission: this.admission,
      hosts: repositories.ownAddresses().map((address) => address.replace(/\/oai$/, '')),
      review,
      restricted: [
        ...new Set([
          ...submissions.sourcesHeldBack(),
          ...decisions.sourcesWithTakedowns(),
          ...this.#deps.corrections.sources(),
        ]),
      ],
      blocked: decisions.blocks(),
      erasedArchivelets: this.#deps.erasures.aliases(),
      erasedFiles: this.#deps.erasures.refusedFiles(),
      // The relay checks their expiry itself, so a clock that is ahead for a while voids none.
      invitations: community
        .invitations(timekeeper.trusted())
        .map(({ token, expires }) => ({ hash: tokenHash(token), expires })),
      clockConfirmed: this.#clockConfirmed,
      metrics: this.#deps.staff.metricsHash,
      dois: this.#deps.registrar?.offer,
      mail: this.#deps.sendsMail || undefined,
    };
  }
}
