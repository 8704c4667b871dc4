import type { FastifyInstance } from 'fastify';
import { Gauge, type Registry } from 'prom-client';
import type { ArcParts } from '../parts.ts';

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

function measureHoldings({ metrics, database, offers, sources, cache, limits }: ArcParts): void {
  const records = (): Record<string, number> => {
    // Facet rows are small, where a scan of the records would read every abstract.
    const sql = 'SELECT count(*) FROM facets WHERE local = ? AND facet_values IS NOT NULL';
    return { local: database.number(sql, 1), outside: database.number(sql, 0) };
  };
  const heldBack = (): Record<string, number> => ({
    invalid: offers.count('invalid'),
    review: offers.count('review'),
    rejected: offers.count('rejected'),
  });
  addGauge(metrics, 'archivelets_online', 'Archivelets online', () => sources.online().length);
  addGauge(metrics, 'records', 'Records that are listed', records, 'origin');
  addGauge(metrics, 'held_back_records', 'Records that are held back', heldBack, 'reason');
  addGauge(metrics, 'cache_bytes', 'Size of the cached files', () => cache.bytes);
  addGauge(metrics, 'cache_budget_bytes', 'Room for cached files', () => limits.budget);
}

function measureWork({ metrics, database, sources, relay, search }: ArcParts): void {
  const count = (where: string): number =>
    database.number(`SELECT count(*) FROM repositories WHERE ${where}`);
  const repositories = (): Record<string, number> => ({
    ok: count('NOT paused AND NOT failures'),
    failing: count('NOT paused AND failures'),
    paused: count('paused'),
  });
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
  addGauge(metrics, 'search_engine', '1 for the engine that answers', engines, 'engine');
  addGauge(metrics, 'search_lag_changes', 'Changes that Meilisearch has yet to take', lag);
}

/** Figures for Prometheus. No label names a source, a record or a reader, so their number is fixed. */
export function metricsRoute(guarded: FastifyInstance, parts: ArcParts): void {
  const { metrics } = parts;
  measureHoldings(parts);
  measureWork(parts);
  guarded.get('/metrics', async (_request, reply) =>
    reply.type(metrics.contentType).send(await metrics.metrics()),
  );
}
