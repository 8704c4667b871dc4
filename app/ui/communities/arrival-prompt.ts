import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { publishedIn, startMove } from '../../../core/archivelet/leaving.ts';
import { join } from '../../../core/archivelet/memberships.ts';
import { publishIn } from '../../../core/archivelet/placement.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { formatCount } from '../wording/formats.ts';
import { heldFilesNote } from './held-files.ts';
import { describeTerms } from './look-up.ts';
import { hostOf, nameOf } from '../wording/community-names.ts';
import { communityStyles, reminderStyles } from './styles.ts';

/** After a restore in the app of a community that the archivelet is not in. */
@customElement('arrival-prompt')
@localized()
export class ArrivalPrompt extends ArchiveletElement {
  @state() private declined = false;

  override render(): TemplateResult | typeof nothing {
    const { store, link } = this.archivelet;
    const { origin, home, invitation } = store;
    const about = store.aboutAt(origin);
    if (!about || !home || this.declined) return nothing;
    const [here, there] = [nameOf(store, { origin }), nameOf(store, home)];
    const ids = [...new Set(store.memberships.flatMap(({ id }) => publishedIn(store, id)))];
    const { state: reach } = link.statusIn(home.id);
    // While the other community answers, it may yet tell of a withdrawal that the backup lacks.
    const checking = Boolean(home.behind) && (reach === 'connecting' || reach === 'online');
    const act = (then?: (id: string) => Promise<void>): Promise<boolean> =>
      this.archivelet.writePublicly(async () => {
        const { id } = await join(store, origin);
        await then?.(id);
      });
    const silence =
      ids.length > 0
        ? msg(
            str`${hostOf(home.origin)} does not answer, so your papers are as they were when you saved them. If it is gone for good, move here.`,
          )
        : msg(
            str`${hostOf(home.origin)} does not answer. A recovery key brings papers back only from there. If it is gone for good, restore a backup in Settings.`,
          );
    return html`<section class="notice caution stack" aria-labelledby="heading">
      <div class="stack tight">
        <h2 id="heading">${msg('Your archivelet belongs to another community')}</h2>
        <p>
          ${msg(str`It is in ${there}, and this is the app of ${here}. Nothing of yours is published here.`)}
        </p>
        ${reach === 'unreachable' ? html`<p>${silence}</p>` : nothing}
        <p class="small">${describeTerms(about, Boolean(invitation)).join(' ')}</p>
        ${heldFilesNote(store, ids)}
      </div>
      <div class="row">
        ${
          ids.length > 0
            ? html`<button
                  ?disabled=${checking}
                  @click=${() => act((id) => publishIn(store, ids, id))}
                >
                  ${msg(str`Join and publish my papers here (${formatCount(ids.length)})`)}
                </button>
                <button
                  ?disabled=${checking}
                  @click=${() => act((id) => startMove(store, home.id, id))}
                >
                  ${msg(str`Move here from ${there}`)}
                </button>`
            : nothing
        }
        <button @click=${() => act()}>${msg('Join without publishing')}</button>
        <button class="quiet" @click=${() => (this.declined = true)}>${msg('Not now')}</button>
      </div>
    </section>`;
  }

  static override styles = [communityStyles, reminderStyles];
}
