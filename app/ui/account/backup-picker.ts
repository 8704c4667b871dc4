import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { BackupRefused } from '../../../core/archivelet/backup-refusal.ts';
import type { Restored } from '../../../core/archivelet/restore.ts';
import { filePicker } from '../forms/file-picker.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatCount } from '../wording/formats.ts';
import { backupProgress } from './backup-progress.ts';

function refusals(): Record<BackupRefused['reason'], string> {
  return {
    'not-a-backup': msg(
      'That file is not a Kepler backup. Look for a zip whose name starts with “kepler-backup”.',
    ),
    damaged: msg(
      'That backup is damaged or incomplete, so nothing was changed. Try another copy of it.',
    ),
    'newer-release': msg(
      'That backup was made by a newer release of Kepler, so nothing was changed. Accept the update when it is offered, or ask whoever runs this server.',
    ),
    'other-archivelet': msg(
      'That backup belongs to another archivelet, and this browser already holds published work, so nothing was changed. Use another browser or profile for it.',
    ),
  };
}

function summary({ records, drafts, files }: Restored): string {
  return records + drafts + files === 0
    ? msg('Everything in that backup is here already, or has been replaced by something newer.')
    : msg(
        str`Your backup is restored. Records: ${formatCount(records)}. Drafts: ${formatCount(drafts)}. Files: ${formatCount(files)}.`,
      );
}

/** Restores a backup from its zip. */
@customElement('backup-picker')
@localized()
export class BackupPicker extends ArchiveletElement {
  @state() private share: number | undefined;
  @state() private refusal: BackupRefused['reason'] | undefined;

  override render(): TemplateResult {
    const step = this.share === 1 ? msg('Storing your papers…') : msg('Checking your backup…');
    return html`<div class="stack">
      <div class="row">
        ${filePicker({
          label: msg('Restore a backup'),
          accept: '.zip,application/zip',
          look: 'compact',
          onFiles: ([zip]) => zip && void this.archivelet.writePublicly(() => this.#restore(zip)),
        })}
      </div>
      ${backupProgress(step, this.share)}
      ${this.refusal ? html`<p class="notice bad" role="alert">${refusals()[this.refusal]}</p>` : nothing}
    </div>`;
  }

  async #restore(zip: File): Promise<void> {
    const { store, navigation, notices } = this.archivelet;
    const { moves } = navigation;
    this.refusal = undefined;
    this.share = 0;
    try {
      const { restoreBackup } = await import('../../backup/backup.ts');
      const restored = await restoreBackup(store, zip, (share) => (this.share = share));
      if (navigation.moves === moves) navigation.go({ view: 'library' });
      notices.add({ tone: 'good', text: summary(restored) });
    } catch (error) {
      if (!(error instanceof BackupRefused)) throw error;
      if (error.reason === 'newer-release') this.archivelet.worker.lookForUpdate();
      if (this.isConnected) this.refusal = error.reason;
      else notices.add({ tone: 'bad', text: refusals()[error.reason] });
    } finally {
      this.share = undefined;
    }
  }

  static override styles = baseStyles;
}
