import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { isReviewed } from '../../../core/archivelet/moderation.ts';
import { targetsOf } from '../../../core/archivelet/publishing.ts';
import type { Draft, Membership } from '../../../core/archivelet/tables.ts';
import { keysOf, unsentOf } from '../../../core/archivelet/unasked.ts';
import { breachesOf } from '../../../core/profile-problems.ts';
import { firstVersion } from '../../../core/record.ts';
import { describeModeration } from '../wording/moderation.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { nameOf } from '../wording/community-names.ts';
import { communityStyles } from './styles.ts';
import { describeUnsent } from './unsent-fields.ts';

/** Where a draft is to be published, and what each of those communities still needs of it. */
@customElement('draft-communities')
@localized()
export class DraftCommunities extends ArchiveletElement {
  @property({ attribute: false }) draft!: Draft;

  override render(): TemplateResult | typeof nothing {
    const { store } = this.archivelet;
    if (store.memberships.length < 2) return nothing;
    const targets = targetsOf(store, this.draft);
    return html`<section class="stack tight">
      <h2 id="heading" class="ruled">${msg('Communities')}</h2>
      <div role="group" aria-labelledby="heading">
        ${store.memberships.map((each) => this.#choice(each, targets))}
      </div>
    </section>`;
  }

  #choice(membership: Membership, targets: string[]): TemplateResult {
    const { store, autosave } = this.archivelet;
    const { draft } = this;
    const { id } = membership;
    const chosen = targets.includes(id);
    const toggle = (): void => {
      const all = [...new Set([...draft.communities, ...targets, id])].toSorted();
      autosave.edit(draft.id, { communities: all.filter((each) => each !== id || !chosen) });
    };
    return html`<div class="choice">
      <input
        type="checkbox"
        id="in-${id}"
        aria-describedby="about-${id}"
        .checked=${live(chosen)}
        ?disabled=${chosen && targets.length === 1}
        @change=${toggle}
      />
      <label for="in-${id}" dir="auto">${nameOf(store, membership)}</label>
      <div id="about-${id}" class="small muted">
        ${(chosen ? this.#needs(membership) : this.#loss(membership)).map((line) => html`<p>${line}</p>`)}
      </div>
    </div>`;
  }

  #needs({ id }: Membership): string[] {
    const { store } = this.archivelet;
    const { version, caching } = this.draft;
    const profile = store.profileOf(id);
    const content = {
      ...firstVersion(version.metadata),
      ...version,
      caching: caching ?? store.settings.caching,
    };
    const problems = breachesOf(content, profile);
    const { why } = describeModeration({ kind: 'invalid', problems }, profile);
    const has = store.publicationsIn(id).get(this.draft.recordId)?.item;
    return [
      ...describeUnsent(store, keysOf(unsentOf(content, profile, has))),
      ...(why.length > 0 ? [msg('It would hold this back:'), ...why] : []),
      ...(isReviewed(store, id, this.draft.recordId)
        ? [msg('The administrator reviews each record before readers see it.')]
        : []),
    ];
  }

  #loss(membership: Membership): string[] {
    const { store } = this.archivelet;
    const there =
      store.publicationsIn(membership.id).get(this.draft.recordId)?.item.withdrawn === false;
    return there
      ? [msg(str`This edit withdraws the record from ${nameOf(store, membership)}.`)]
      : [];
  }

  static override styles = communityStyles;
}
