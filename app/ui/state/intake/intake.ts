import { saveDrafts } from '../../../../core/archivelet/drafts.ts';
import type { Target } from '../../../../core/bibliography/reading.ts';
import type { Bibliography } from '../../../import/batch.ts';
import { describeFileFailure } from '../../wording/failures.ts';
import type { FileTaking, DropContext } from './file-taking.ts';
import { IntakeState } from './intake-state.ts';

/** Queues what the author chooses or drops. The code that reads and matches it loads on demand. */
export class Intake extends IntakeState {
  /** Files that are being read or wait their turn. */
  readonly waiting = new Set<File>();
  /** Resolves when the files given so far are stored, in the batch or refused. */
  finished: Promise<void> = Promise.resolve();
  #taking: FileTaking | undefined;
  #startedFrom: number | undefined;

  /** Whether a new draft or a batch is about to replace the current view. */
  get opening(): boolean {
    return this.waiting.size > 0 && this.app.navigation.moves === this.#startedFrom;
  }

  add(files: File[]): void {
    this.#queue(files, (taking, drop) => taking.take(files, drop));
  }

  /** Takes a bibliography out of the batch, to be a file like any other. */
  addAsPlainFile(bibliography: Bibliography): void {
    this.#queue([bibliography.file], (taking, drop) => taking.takeOut(bibliography, drop));
  }

  /** Reads a table again, with one column sent to another field. */
  mapColumn({ id, mapping }: Bibliography, heading: string, target: Target): void {
    const isQueued = this.remapping.has(id);
    this.remapping.set(id, { ...(this.remapping.get(id) ?? mapping), [heading]: target });
    if (!isQueued) void this.inTurn(async () => this.#taking?.readAgain(id));
    this.update();
  }

  async startWithoutFile(): Promise<void> {
    const { store, navigation } = this.app;
    // It reads the author's name, and the first screen does without that parser.
    const { firstDraft } = await import('../../../../core/intake/first-draft.ts');
    const draft = firstDraft(store);
    await saveDrafts(store, [draft]);
    navigation.go({ view: 'draft', id: draft.id });
  }

  /** Runs `work` on the batch before any file that is added later can join it. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.finished.then(work);
    this.finished = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }

  #queue(files: File[], take: (taking: FileTaking, drop: DropContext) => Promise<void>): void {
    const { navigation, notices } = this.app;
    const { moves, route } = navigation;
    this.#startedFrom = moves;
    for (const file of files) this.waiting.add(file);
    void this.inTurn(async () => {
      this.progress = { name: '', done: 0, total: files.length };
      try {
        this.#taking ??= new (await import('./file-taking.ts')).FileTaking(this);
        await take(this.#taking, { moves, inPreview: route.view === 'import' });
      } catch (error) {
        notices.add({ tone: 'bad', text: describeFileFailure(files[0]?.name ?? '', error) });
      }
      for (const file of files) this.waiting.delete(file);
      if (this.waiting.size === 0) this.#taking?.rest();
      this.update();
    });
    this.update();
  }
}
