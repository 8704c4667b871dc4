import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { changeSettings } from '../../../core/archivelet/memberships.ts';
import { Memo } from '../../../core/archivelet/memo.ts';
import { type Safety, safetyOf } from '../../../core/archivelet/safety.ts';
import { isTransferring, SafetyCache } from '../communities/standing.ts';
import { admissionMailPrompt } from '../mail/prompts.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatCount } from '../wording/formats.ts';
import { describeLink } from '../wording/link.ts';
import { isUnchecked, note, safetyNotes } from './safety-notes.ts';

/** Whether readers can reach this browser, and whether they still need it. */
@customElement('status-panel')
@localized()
export class StatusPanel extends ArchiveletElement {
  /** The switch's position while it is being stored. */
  @state() private switchedTo: boolean | undefined;
  readonly #lastSafety = new Memo<Safety>();
  readonly #safeties = new SafetyCache();
  readonly #conflicts = new Memo<number>();

  override connectedCallback(): void {
    super.connectedCallback();
    // Not even for a microtask may the page promise what has just stopped being true.
    const renderNow = (): void => {
      this.requestUpdate();
      this.performUpdate();
    };
    this.archivelet.addEventListener('public-write', renderNow, this.whileConnected);
  }

  override render(): TemplateResult {
    const { store, link, intake } = this.archivelet;
    const { tone, label, detail, retry } = describeLink(link.status);
    const finishing = store.settings.offline && link.status.state === 'online';
    const reading = intake.waiting.size;
    return html`<aside aria-label=${msg('Status')}>
      <div class="link">
        <p role="status"><span class="badge ${tone}">${label}</span></p>
        <label>
          ${msg('Go offline')}
          <input
            type="checkbox"
            role="switch"
            .checked=${live(this.switchedTo ?? store.settings.offline)}
            @change=${({ target }: { target: HTMLInputElement }) => this.#switch(target.checked)}
          />
        </label>
      </div>
      ${note(detail)} ${admissionMailPrompt(this.archivelet)}
      ${note(finishing ? msg('Finishing the copies before going offline.') : undefined)}
      ${retry ? html`<button class="compact" @click=${() => link.reconnect()}>${retry}</button>` : nothing}
      ${this.#safety()}
      ${note(reading > 0 && !intake.opening ? msg(str`Files still being read: ${formatCount(reading)}`) : undefined)}
      <community-summary .archivelet=${this.archivelet}></community-summary>
    </aside>`;
  }

  #safety(): TemplateResult {
    const { store } = this.archivelet;
    const { publications, receipts, files, drafts } = store.editions;
    const conflicts = this.#conflicts.of(
      [drafts],
      () => [...store.drafts.values()].filter(({ conflict }) => conflict).length,
    );
    const behind = store.memberships.map(({ id, behind: why }) => id + why).join();
    const inputs = [publications, receipts, files, conflicts, behind, store.profile];
    const safety = this.#lastSafety.of(inputs, () => safetyOf(store));
    const verdict = this.#verdict(safety);
    return html`
      <p role="status" class=${verdict ? 'verdict' : ''}>
        ${verdict ? html`<span class="badge ${verdict[0]}">${verdict[1]}</span>` : nothing}
      </p>
      ${safetyNotes(store, safety)}
    `;
  }

  #verdict(safety: Safety): [tone: string, text: string] | undefined {
    const { store, intake, writingPublicly } = this.archivelet;
    if (store.recovering) return ['caution', msg('Recovering…')];
    const connected = isTransferring(this.archivelet, this.#safeties);
    if (safety.returning > 0) {
      return ['caution', connected ? msg('Fetching your files') : msg('Waiting to fetch')];
    }
    const sends = writingPublicly || safety.underway;
    if (safety.behind && (!sends || isUnchecked(store))) {
      return ['caution', msg('Not yet checked with the portal')];
    }
    if (sends) {
      return ['caution', connected ? msg('Sending; keep this tab open') : msg('Waiting to send')];
    }
    if (safety.conflicts > 0) return ['bad', msg('An edit was set aside')];
    if (safety.faults.length > 0) return ['bad', msg('A copy cannot be made')];
    if (safety.foreign > 0) return ['bad', msg('A portal differs from your library')];
    if (!safety.safe) return ['bad', msg('The portal has not taken everything')];
    if (intake.unfinished) return ['caution', msg('Import not stored yet')];
    return store.records.size > 0 ? ['good', msg('Safe to close')] : undefined;
  }

  async #switch(offline: boolean): Promise<void> {
    this.switchedTo = offline;
    await this.archivelet.write(() => changeSettings(this.archivelet.store, { offline }));
    if (this.switchedTo === offline) this.switchedTo = undefined;
  }

  static override styles = [
    baseStyles,
    css`
      aside {
        padding: 0.6rem var(--gutter);
      }
      .link {
        display: flex;
        align-items: baseline;
        justify-content: space-between;
        gap: 0.25rem 0.75rem;
      }
      .badge {
        font-weight: 600;
      }
      .note {
        margin: 0.15rem 0 0 0.875rem;
        color: var(--muted);
        font-size: 0.8125rem;
        line-height: 1.4;
      }
      .name {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
        line-height: 1.5rem;
      }
      button {
        margin: 0.4rem 0 0.25rem 0.875rem;
      }
      mail-choice {
        margin: 0.4rem 0 0.25rem 0.875rem;
      }
      label {
        display: flex;
        align-items: center;
        gap: 0.5rem;
        flex: none;
        min-height: 1.75rem;
        color: var(--muted);
        font-size: 0.8125rem;
        cursor: pointer;
      }
      input {
        appearance: none;
        width: 2rem;
        height: 1.2rem;
        margin: 0;
        padding: 2px;
        border-radius: 1rem;
        cursor: pointer;
      }
      input::before {
        content: '';
        display: block;
        height: 100%;
        aspect-ratio: 1;
        border-radius: 50%;
        background: var(--edge);
        forced-color-adjust: none;
      }
      input:checked {
        border-color: var(--accent);
        background: var(--accent);
      }
      input:checked::before {
        margin-left: auto;
        background: var(--on-accent);
      }
      @media (width >= 56rem) and (height >= 30rem) {
        aside {
          padding: 1rem 1.5rem 1.5rem;
        }
        .verdict {
          margin-top: 0.5rem;
        }
      }
    `,
  ];
}
