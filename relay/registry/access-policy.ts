import { hash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { DEFAULT_PROFILE, NO_CONTACT, shownOwnFields } from '../../core/community.ts';
import { aliasOf, ERASED_REASON } from '../../core/storage/erasure.ts';
import type { Disclosure } from '../../core/oai/relayed.ts';
import type { About, Admission, Rules } from '../../core/tunnel/rules.ts';
import type { IssuedRules, RegistryStore } from './store.ts';

/** The rules in force on this node. Until Arc has sent some, only the admission is set. */
export class AccessPolicy extends EventEmitter<{ changed: [] }> {
  readonly #store: RegistryStore;
  #rules: IssuedRules;
  #blocked = new Map<string, string>();
  #restricted = new Set<string>();
  #erased = new Set<string>();
  #erasedFiles = new Set<string>();
  #stamp = '';

  constructor(store: RegistryStore, admission: Admission) {
    super();
    this.#store = store;
    const none = { review: false, restricted: [], blocked: [], invitations: [] };
    this.#rules = { ...none, profile: DEFAULT_PROFILE, contact: NO_CONTACT, admission, issued: 0 };
    this.#apply(this.#rules);
  }

  get current(): IssuedRules {
    return this.#rules;
  }

  get about(): Omit<About, 'publicUrl'> {
    const { profile, logo, admission, review, hosts = [], dois, mail } = this.#rules;
    return { stamp: this.#stamp, profile, logo, admission, review, hosts, dois, mail };
  }

  /** The administrator's reason, if the archivelet is blocked. An erased one is for good. */
  blockOf(id: string): string | undefined {
    const erased = this.#erased;
    if (erased.size > 0 && (erased.has(id) || erased.has(aliasOf(id)))) return ERASED_REASON;
    return this.#blocked.get(id);
  }

  isErasedFile(sha256: string): boolean {
    return this.#erasedFiles.has(sha256);
  }

  disclosure(toArc: boolean): Disclosure {
    const { profile, contact } = this.#rules;
    return {
      contact,
      ...(!toArc && { ownFields: shownOwnFields(profile) }),
    };
  }

  servesPublic(id: string): boolean {
    return !this.#rules.review && !this.#restricted.has(id);
  }

  async load(): Promise<void> {
    const stored = await this.#store.rules();
    if (stored && stored.issued > this.#rules.issued) this.#apply(stored);
  }

  /** They hold on this node at once, even if they cannot be stored. */
  issue(rules: Rules): Promise<void> {
    this.#apply({ ...rules, issued: Math.max(Date.now(), this.#rules.issued + 1) });
    return this.#store.putRules(this.#rules);
  }

  #apply(rules: IssuedRules): void {
    const { profile, logo, admission, review, hosts, dois, mail } = rules;
    this.#rules = rules;
    this.#blocked = new Map(rules.blocked);
    this.#restricted = new Set(rules.restricted);
    this.#erased = new Set(rules.erasedArchivelets);
    this.#erasedFiles = new Set(rules.erasedFiles);
    const told = [profile, admission, review, logo, hosts, dois, mail];
    this.#stamp = hash('sha256', JSON.stringify(told)).slice(0, 16);
    this.emit('changed');
  }
}
