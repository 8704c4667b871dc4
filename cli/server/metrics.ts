import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import { addGauge } from '../../arc/admin/metrics.ts';
import { TEXT_HEADERS } from '../../core/http/file-response.ts';
import { tokenHash } from '../../core/tunnel/rules.ts';
import { isSecret } from '../../relay/arc-channel.ts';
import type { RelayDeps } from '../../relay/deps.ts';

/** Measures the process and its requests. A request counts under its route's pattern, never its path. */
export function measure(server: FastifyInstance): Registry {
  const metrics = new Registry();
  collectDefaultMetrics({ register: metrics });
  // Those observe the process for good, and would keep a closed server in memory through its gauges.
  server.addHook('onClose', () => metrics.clear());
  const durations = new Histogram({
    name: 'kepler_http_request_duration_seconds',
    help: 'Time from a request to the end of its response',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 5, 30],
    registers: [metrics],
  });
  server.addHook('onResponse', ({ method, routeOptions: { url } }, reply, done) => {
    const where = url ? { method, route: url } : { method: 'any', route: 'none' };
    durations.observe({ ...where, status: reply.statusCode }, reply.elapsedTime / 1000);
    done();
  });
  return metrics;
}

export function measureRelay(metrics: Registry, { io, roster, arc }: RelayDeps): void {
  addGauge(metrics, 'relay_connections', 'Sockets open on this node', () => io.engine.clientsCount);
  addGauge(metrics, 'relay_tabs', 'Tabs logged in on this node', () => roster.locals().length);
  addGauge(metrics, 'relay_arc_connected', '1 while Arc is connected', () => Number(arc.connected));
}

/** For a relay that runs alone, and so has no `/admin`. */
export function relayMetricsRoute(
  server: FastifyInstance,
  metrics: Registry,
  { secret, rules }: Pick<RelayDeps, 'secret' | 'rules'>,
): void {
  server.get('/relay/metrics', async ({ headers }, reply) => {
    reply.headers({ ...TEXT_HEADERS, 'cache-control': 'no-store' });
    const [, token] = /^Bearer (.+)/i.exec(headers.authorization ?? '') ?? [];
    const isToken = token !== undefined && tokenHash(token) === rules.current.metrics;
    if (isToken || isSecret(headers.authorization, secret)) {
      return reply.type(metrics.contentType).send(await metrics.metrics());
    }
    return reply
      .code(401)
      .header('www-authenticate', 'Bearer')
      .send("Give the metrics token, or the relay's secret.\n");
  });
}
