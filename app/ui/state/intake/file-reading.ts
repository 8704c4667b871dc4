import { msg, str } from '@lit/localize';
import { checkFile, hashOf, stageFile, supplyFile } from '../../../../core/archivelet/files.ts';
import type { Store } from '../../../../core/archivelet/store.ts';
import type { Reading } from '../../../../core/bibliography/reading.ts';
import { isPdfName } from '../../../../core/http/file-response.ts';
import { listed } from '../../../../core/intake/inputs.ts';
import type { Bibliography, ReadFile } from '../../../import/batch.ts';
import { isCutOff, Readers } from '../../../import/readers.ts';
import type { Notice } from '../notices.ts';

const UNREAD: Reading = { entries: [], unreadable: [], leftOut: [] };

/** Finds out what each added file is, and what it says. */
export class FileReading {
  readonly #store: Store;
  readonly #tell: (notice: Notice) => void;
  readonly #readers = new Readers();

  constructor(store: Store, tell: (notice: Notice) => void) {
    this.#store = store;
    this.#tell = tell;
  }

  /** Resolves to nothing for a plain file. One that is refused has no entries, and says why. */
  async bibliography(file: File, show: (share: number) => void): Promise<Bibliography | undefined> {
    // A paper need not wait for the code that reads bibliographies.
    if (isPdfName(file.name)) return undefined;
    const [{ recognise }, { exportIn }] = await Promise.all([
      import('../../../../core/bibliography/open.ts'),
      import('../../../../core/migration/recognise.ts'),
    ]);
    const known = (await exportIn(file)) ?? (await recognise(file));
    if (!known) return undefined;
    const { missing, profile } = this.#store;
    if (missing.size > 0 && missing.has(await hashOf(file))) return undefined;
    const source = { id: crypto.randomUUID(), file, mapping: {} };
    if ('files' in known) {
      const staged = await this.#readers.export(file, profile, show);
      const entries = listed(source.id, staged?.entries ?? []);
      return { ...(staged ?? { ...UNREAD, failed: true }), ...source, entries };
    }
    if ('format' in known) return this.entries(source, show);
    return { ...source, ...UNREAD, entries: [], unreadable: [{ ...known.refusal, line: 1 }] };
  }

  async entries(
    { id, file, mapping }: Pick<Bibliography, 'id' | 'file' | 'mapping'>,
    onProgress?: (share: number) => void,
  ): Promise<Bibliography> {
    const ownFields = this.#store.profile.extraFields;
    const reading = await this.#readers.bibliography(file, { ownFields, mapping, onProgress });
    const entries = listed(id, reading?.entries ?? []);
    return { ...(reading ?? { ...UNREAD, failed: true }), id, file, mapping, entries };
  }

  /** Resolves to nothing for a file that the library has been missing. */
  async plain(file: File): Promise<ReadFile | undefined> {
    const { missing, profile } = this.#store;
    // A file that a record lacks comes back whatever the profile says now.
    const staged = await stageFile(file, missing.size > 0 ? undefined : profile);
    const { sha256, name } = staged.entry;
    if (this.#store.missing.has(sha256)) {
      await supplyFile(this.#store, sha256, staged.bytes);
      this.#tell({ tone: 'good', text: msg(str`“${file.name}” is back in its record.`) });
      return undefined;
    }
    checkFile(staged.entry, profile);
    if (this.#store.namersOf(sha256).length > 0) return { ...staged, stated: {} };
    return { ...staged, ...(await this.#contentOf(file, isPdfName(name))) };
  }

  rest(): void {
    this.#readers.rest();
  }

  async #contentOf(file: File, isPdf: boolean): Promise<Pick<ReadFile, 'stated' | 'flaw'>> {
    if (file.size === 0) return { stated: {}, flaw: 'empty' };
    if (!isPdf) return { stated: {} };
    const stated = await this.#readers.pdf(file);
    if (stated && !(await isCutOff(file))) return { stated };
    return { stated: stated ?? {}, flaw: 'unreadable' };
  }
}
