import { msg, str } from '@lit/localize';
import type { Draft } from '../../store/database.ts';
import { saveDrafts } from '../../store/drafts.ts';
import { stageFile, supplyFile } from '../../store/files.ts';
import type { Store } from '../../store/store.ts';
import type { Navigation } from '../state/navigation.ts';
import type { Notices } from '../state/notices.ts';
import { describeFileFailure } from '../wording/failures.ts';
import { firstDraft } from './first-draft.ts';

/** Turns what the author chooses or drops into drafts. Fires `change`. */
export class Intake extends EventTarget {
  /** Files that are being read or wait their turn. */
  readonly waiting = new Set<File>();
  /** Resolves when the files given so far are stored or refused. */
  finished: Promise<void> = Promise.resolve();
  readonly #store: Store;
  readonly #navigation: Navigation;
  readonly #notices: Notices;
  #startedFrom: number | undefined;

  constructor(store: Store, navigation: Navigation, notices: Notices) {
    super();
    this.#store = store;
    this.#navigation = navigation;
    this.#notices = notices;
  }

  /** Whether a new draft is about to replace the current view. */
  get opening(): boolean {
    return this.waiting.size > 0 && this.#navigation.visit === this.#startedFrom;
  }

  add(files: File[]): void {
    const from = this.#navigation.visit;
    this.#startedFrom = from;
    for (const file of files) {
      this.waiting.add(file);
      this.finished = this.finished.then(() => this.#take(file, from));
    }
    this.dispatchEvent(new Event('change'));
  }

  async startWithoutFile(): Promise<void> {
    const draft = firstDraft(this.#author);
    await saveDrafts(this.#store, [draft]);
    this.#navigation.go({ view: 'draft', id: draft.id });
  }

  get #author(): string {
    return this.#store.identity?.name ?? '';
  }

  async #take(file: File, from: number): Promise<void> {
    try {
      const draft = await this.#keep(file);
      // Opening a draft is a new visit, so only the first opens, and none if the author has left.
      if (draft && this.#navigation.visit === from) {
        this.#navigation.go({ view: 'draft', id: draft.id });
      }
    } catch (error) {
      this.#notices.add({ tone: 'bad', text: describeFileFailure(file.name, error) });
    }
    this.waiting.delete(file);
    this.dispatchEvent(new Event('change'));
  }

  async #keep(file: File): Promise<Draft | undefined> {
    const staged = await stageFile(file);
    if (this.#store.missing.has(staged.entry.sha256)) {
      await supplyFile(this.#store, staged.entry.sha256, staged.bytes);
      this.#notices.add({ tone: 'good', text: msg(str`“${file.name}” is back in its record.`) });
      return undefined;
    }
    const draft = firstDraft(this.#author, staged);
    await saveDrafts(this.#store, [draft], [staged]);
    return draft;
  }
}
