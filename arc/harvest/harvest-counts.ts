import { Counter, type Registry } from 'prom-client';

/** Counts the harvests that this process has run. For an archivelet, each page is one. */
export class HarvestCounts {
  readonly #counter: Counter<'source' | 'outcome'>;

  constructor(metrics: Registry) {
    this.#counter = new Counter({
      name: 'kepler_harvests_total',
      help: 'Harvests since the start',
      labelNames: ['source', 'outcome'],
      registers: [metrics],
    });
    // Prometheus sees no rise in a series that starts at 1.
    for (const source of ['archivelet', 'repository']) {
      for (const outcome of ['ok', 'failed']) this.#counter.inc({ source, outcome }, 0);
    }
  }

  add(source: 'archivelet' | 'repository', outcome: 'ok' | 'failed'): void {
    this.#counter.inc({ source, outcome });
  }
}
