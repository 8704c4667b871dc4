import { msg } from '@lit/localize';
import type { Plan } from '../../../../core/intake/matching.ts';
import { altersWork } from '../../../../core/intake/outcome.ts';
import { storePlan } from '../../../../core/intake/storing.ts';
import {
  type Batch,
  type Bibliography,
  bytesOf,
  emptyBatch,
  planOf,
  type ReadFile,
} from '../../../import/batch.ts';
import type { Notice } from '../notices.ts';
import { describeFileFailure } from '../../wording/failures.ts';
import { FileReading } from './file-reading.ts';
import type { IntakeState } from './intake-state.ts';
import { whereIs } from './known-file.ts';

/** Where the author was when they added the files. */
export interface DropContext {
  moves: number;
  inPreview: boolean;
}

function needsPreview({ outcomes, loose, withheld, removed, closings }: Plan): boolean {
  const isUnsure = loose.some(({ rivals }) => rivals.length > 0);
  return (
    isUnsure || outcomes.some(altersWork) || withheld.length + removed.length + closings.length > 0
  );
}

/** Turns added files into a draft, or into a batch to review. */
export class FileTaking {
  readonly #intake: IntakeState;
  readonly #reading: FileReading;
  /** Held back until the files' view has opened, since a change of view clears good news. */
  readonly #news: Notice[] = [];

  constructor(intake: IntakeState) {
    this.#intake = intake;
    this.#reading = new FileReading(intake.app.store, (notice) => this.#news.push(notice));
  }

  async take(given: File[], drop: DropContext, asPlain = false): Promise<void> {
    const intake = this.#intake;
    const { notices } = intake.app;
    const bibliographies: Bibliography[] = [];
    const files: ReadFile[] = [];
    for (const [done, file] of given.entries()) {
      const show = (share: number): void =>
        intake.update({ progress: { name: file.name, done: done + share, total: given.length } });
      show(0);
      await this.#attempt(file.name, async () => {
        const bibliography = asPlain ? undefined : await this.#reading.bibliography(file, show);
        const plain = bibliography ? undefined : await this.#reading.plain(file);
        if (bibliography) bibliographies.push(bibliography);
        if (plain) files.push(plain);
      });
    }
    const joins = drop.inPreview && intake.batch !== undefined;
    const isAlone = !joins && given.length === 1 && bibliographies.length === 0;
    const isDone = isAlone && files[0] && (await this.#takeAlone(files[0], drop));
    if (!isDone && files.length + bibliographies.length > 0) {
      await this.#takeBatch(bibliographies, files, drop);
    }
    for (const notice of this.#news.splice(0)) notices.add(notice);
  }

  takeOut({ id, file }: Bibliography, drop: DropContext): Promise<void> {
    const intake = this.#intake;
    const { batch = emptyBatch() } = intake;
    const bibliographies = batch.bibliographies.filter((other) => other.id !== id);
    const isEmpty = bibliographies.length + batch.files.length === 0;
    intake.update({ batch: isEmpty ? undefined : { ...batch, bibliographies } });
    return this.take([file], drop, true);
  }

  /** Choices that are made while it reads have it read once more. */
  async readAgain(id: string): Promise<void> {
    const intake = this.#intake;
    for (let mapping; (mapping = intake.remapping.get(id));) {
      const before = intake.batch?.bibliographies.find((other) => other.id === id);
      const after = before && (await this.#reading.entries({ ...before, mapping }));
      if (intake.remapping.get(id) === mapping) intake.remapping.delete(id);
      const { batch } = intake;
      const bibliographies = batch?.bibliographies.map((b) => (b.id === id && after ? after : b));
      intake.update(batch && bibliographies && { batch: { ...batch, bibliographies } });
    }
  }

  rest(): void {
    this.#reading.rest();
  }

  /** One file's failure never costs another. */
  async #attempt(name: string, work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => {
      this.#intake.app.notices.add({ tone: 'bad', text: describeFileFailure(name, error) });
    });
  }

  /** Resolves to false if the file has to do with a record, which the preview must show. */
  async #takeAlone(file: ReadFile, { moves }: DropContext): Promise<boolean> {
    const intake = this.#intake;
    const { store, navigation } = intake.app;
    const batch = { ...emptyBatch(), files: [file] };
    const plan = planOf(store, batch, intake.today);
    if (needsPreview(plan)) return false;
    const place = whereIs(store, file.entry.name, file.entry.sha256);
    if (place) {
      const action = { label: msg('Open it'), run: () => navigation.go(place.route) };
      this.#news.push({ tone: 'good', text: place.text, action });
      return true;
    }
    // A draft that opens at once needs no doubts, since its author is about to see it.
    const options = { publishing: false, bytes: bytesOf(batch), seen: navigation.moves === moves };
    const [id] = (await storePlan(store, plan, options)).drafts;
    // Opening a draft counts as a move, so only the first opens, and none if the author has left.
    if (id && navigation.moves === moves) navigation.go({ view: 'draft', id });
    return true;
  }

  async #takeBatch(read: Bibliography[], files: ReadFile[], drop: DropContext): Promise<void> {
    const intake = this.#intake;
    const { store, navigation } = intake.app;
    // Entries are stored nowhere yet, so an unfinished import is joined and never replaced.
    const before = ((drop.inPreview || intake.unfinished) && intake.batch) || emptyBatch();
    const drafts = new Map(before.drafts);
    const isNew = ({ entry }: ReadFile): boolean => store.namersOf(entry.sha256).length === 0;
    for (const { entry } of files.filter(isNew)) drafts.delete(entry.sha256);
    const batch: Batch = {
      ...before,
      bibliographies: [...before.bibliographies, ...read],
      files: [...before.files, ...files],
      drafts,
    };
    const plan = planOf(store, batch, intake.today);
    const options = { publishing: false, bytes: bytesOf(batch) };
    for (const move of plan.loose.filter(({ chosen }) => !chosen)) {
      const { name, sha256 } = move.entry;
      await this.#attempt(name, async () => {
        const alone = { ...plan, outcomes: [], closings: [], loose: [move] };
        for (const id of (await storePlan(store, alone, options)).drafts) drafts.set(sha256, id);
      });
    }
    const unstored =
      batch.bibliographies.some(({ entries }) => entries.length > 0) || batch.files.some(isNew);
    intake.update({ batch: { ...batch, unstored } });
    const opens = navigation.moves === drop.moves && navigation.route.view !== 'import';
    if (opens) navigation.go({ view: 'import' });
  }
}
