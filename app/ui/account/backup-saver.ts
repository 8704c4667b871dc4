import { localized, msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { messageOf } from '../../../core/user-error.ts';
import { download } from '../forms/download.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatCount, formatList, formatSize } from '../wording/formats.ts';
import { describeMissingCode } from '../wording/missing-code.ts';
import { backupProgress } from './backup-progress.ts';

const NAMES_SHOWN = 5;

@customElement('backup-saver')
@localized()
export class BackupSaver extends ArchiveletElement {
  @state() private share: number | undefined;

  override render(): TemplateResult {
    return html`<div class="stack">
      <div class="row">
        <button aria-describedby="private" @click=${() => this.#start()}>
          ${msg('Save a backup')}
        </button>
        <p id="private" class="small">
          ${msg('It holds your private key, so keep it to yourself.')}
        </p>
      </div>
      ${backupProgress(msg('Packing your backup…'), this.share)}
    </div>`;
  }

  async #start(): Promise<void> {
    if (this.share !== undefined) return;
    const { archivelet } = this;
    this.share = 0;
    await archivelet.settle();
    await archivelet.write(() =>
      this.#save().catch((error: unknown) => {
        const text =
          describeMissingCode(error) ??
          msg(str`No backup was made. The browser said: ${messageOf(error)}`);
        archivelet.notices.add({ tone: 'bad', text });
      }),
    );
    this.share = undefined;
  }

  async #save(): Promise<void> {
    const { store, notices } = this.archivelet;
    const { makeBackup } = await import('../../backup/backup.ts');
    const { zip, leftOut } = await makeBackup(store, (share) => (this.share = share));
    download(zip);
    notices.add({
      tone: 'good',
      text: msg(
        str`Your browser is saving “${zip.name}” (${formatSize(zip.size)}). Keep this tab open until the download ends.`,
      ),
    });
    if (leftOut.length === 0) return;
    const names = formatList(leftOut.slice(0, NAMES_SHOWN));
    notices.add({
      tone: 'bad',
      text: msg(
        str`The backup leaves out files that this browser lacks or cannot read: ${formatCount(leftOut.length)} in all, including ${names}.`,
      ),
    });
  }

  static override styles = baseStyles;
}
