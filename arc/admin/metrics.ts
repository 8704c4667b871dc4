import { Gauge, type Registry } from 'prom-client';
import type { ArcDeps } from '../assembly/deps.ts';
import type { Router } from './page/router.ts';

/** A figure that is read at each scrape. With a label, `read` gives one for each of its values. */
export function addGauge(
  metrics: Registry,
  name: string,
  help: string,
  read: () => number | Record<string, number>,
  label?: string,
): void {
  const gauge: Gauge = new Gauge({
    name: `kepler_${name}`,
    help,
    labelNames: label ? [label] : [],
    registers: [],
    collect() {
      const found = read();
      if (typeof found === 'number') return gauge.set(found);
      for (const [key, value] of Object.entries(found)) gauge.labels(key).set(value);
    },
  });
  metrics.registerMetric(gauge);
}

function measureStores({ metrics, directory, submissions, sources, cache, limits }: ArcDeps): void {
  const records = (): Record<string, number> => {
    const local = directory.localRecordCount();
    return { local, outside: directory.recordCount() - local };
  };
  const heldBack = (): Record<string, number> => ({
    invalid: submissions.count('invalid'),
    review: submissions.count('review'),
    rejected: submissions.count('rejected'),
  });
  addGauge(metrics, 'archivelets_online', 'Archivelets online', () => sources.online().length);
  addGauge(metrics, 'records', 'Records that are listed', records, 'origin');
  addGauge(metrics, 'held_back_records', 'Records that are held back', heldBack, 'reason');
  addGauge(metrics, 'cache_bytes', 'Size of the cached files', () => cache.bytes);
  addGauge(metrics, 'cache_budget_bytes', 'Room for cached files', () => limits.budget);
}

function measureWork({
  metrics,
  repositories: all,
  sources,
  relay,
  search,
  timekeeper,
}: ArcDeps): void {
  const repositories = (): Record<string, number> => {
    const counts = { ok: 0, failing: 0, paused: 0 };
    for (const { paused, failures } of all.all())
      counts[paused ? 'paused' : failures ? 'failing' : 'ok']++;
    return counts;
  };
  const doubted = (): number => Number(timekeeper.doubt !== undefined);
  const behind = (): number => sources.online().filter((id) => sources.hasNews(id)).length;
  const engines = (): Record<string, number> => {
    const meilisearch = Number(search.meilisearch?.current ?? false);
    return { meilisearch, embedded: 1 - meilisearch };
  };
  const lag = (): number => search.meilisearch?.lag ?? 0;
  const connected = (): number => Number(relay.socket.connected);
  addGauge(metrics, 'repositories', 'Outside repositories', repositories, 'state');
  addGauge(metrics, 'harvests_waiting', 'Archivelets with changes yet to be harvested', behind);
  addGauge(metrics, 'relay_connected', '1 while Arc is logged in to the relay', connected);
  addGauge(metrics, 'clock_doubted', '1 while a jump of the clock is not believed', doubted);
  addGauge(metrics, 'search_engine', '1 for the engine that answers', engines, 'engine');
  addGauge(metrics, 'search_lag_changes', 'Changes that Meilisearch has yet to take', lag);
}

/** Figures for Prometheus. No label names a source, a record or a reader, so their number is fixed. */
export function metricsRoute(router: Router): void {
  const { deps } = router;
  const { metrics } = deps;
  measureStores(deps);
  measureWork(deps);
  router.bare('/metrics', 'metrics', async (reply) =>
    reply.type(metrics.contentType).send(await metrics.metrics()),
  );
}
