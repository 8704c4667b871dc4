import { formatSize } from '../../core/text/size.ts';
import { counted } from '../publish/wording.ts';
import type { OwnRecord } from './own-records.ts';
import type { RecordFolder } from './record-folder.ts';
import { STATES } from './states.ts';

/** What an export holds. A file counts once for each version that has it. */
export class Tally {
  records = 0;
  readonly #states = new Map<string, number>();
  readonly #files = { included: 0, bytes: 0, closed: 0, absent: 0 };
  #edits = 0;

  add({ state, isEdit }: OwnRecord, { files }: RecordFolder): void {
    if (isEdit) this.#edits++;
    else {
      this.records++;
      this.#states.set(STATES[state], (this.#states.get(STATES[state]) ?? 0) + 1);
    }
    const included = files.filter(({ absence }) => !absence);
    this.#files.included += included.length;
    this.#files.absent += files.length - included.length;
    this.#files.closed += included.filter(({ access }) => access !== 'open').length;
    for (const { file } of included) this.#files.bytes += file.size;
  }

  get summary(): string {
    const { included, bytes, closed, absent } = this.#files;
    const states = [...this.#states].map(([state, count]) => counted(count, state, state));
    return [
      `${counted(this.records, 'record')}${this.records > 0 ? `: ${states.join(', ')}` : ''}.`,
      this.#edits > 0 && `${counted(this.#edits, 'edit')} that readers did not get.`,
      `${counted(included, 'file')} (${formatSize(bytes)})${closed > 0 ? `, ${counted(closed, 'of them', 'of them')} closed` : ''}.`,
      absent > 0 &&
        `${counted(absent, 'file')} that the server does not hold, listed in files.csv.`,
    ]
      .filter(Boolean)
      .join('\n');
  }
}
