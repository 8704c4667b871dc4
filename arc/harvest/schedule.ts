import type { FastifyBaseLogger } from 'fastify';
import { WorkQueue } from '../work-queue.ts';
import { HarvestBusy, harvestOutside } from './outside-harvest.ts';
import type { OutsideParts } from './run.ts';

/** Outside repositories have a queue of their own, so they never hold up an archivelet. */
const AT_ONCE = 2;

/** Harvests outside repositories as they fall due. The times are in the catalogue. */
export class Schedule {
  readonly #parts: OutsideParts & { log: FastifyBaseLogger };
  readonly #queue: WorkQueue;

  constructor(parts: OutsideParts & { log: FastifyBaseLogger }) {
    this.#parts = parts;
    this.#queue = new WorkQueue(
      AT_ONCE,
      (source, closing) => this.#harvest(source, closing),
      (source, error) => parts.log.error({ source, err: error }, 'A harvest could not be run'),
    );
  }

  startDue(): void {
    for (const { id } of this.#parts.repositories.due()) this.#queue.request(id);
  }

  close(): Promise<void> {
    return this.#queue.close();
  }

  async #harvest(source: string, closing: AbortSignal): Promise<void> {
    const { repositories, log } = this.#parts;
    const url = repositories.due().find(({ id }) => id === source)?.url;
    if (url === undefined) return;
    try {
      const { error, warning } = await harvestOutside(
        this.#parts,
        { url, onSkip: (skipped) => log.warn({ source, ...skipped }, 'Skipped a record') },
        closing,
      );
      const reason = error ?? warning;
      if (reason && !closing.aborted) log.warn({ source, reason }, 'A harvest fell short');
    } catch (error) {
      if (!(error instanceof HarvestBusy)) throw error;
    }
  }
}
