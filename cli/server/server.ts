import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import getPort from 'get-port';
import { readableTarget } from '../../arc/catalogue/address-paths.ts';
import { addArc } from '../../arc/arc.ts';
import { BackupStatus } from '../../arc/backups/status.ts';
import type { ArcDeps } from '../../arc/assembly/deps.ts';
import { Health } from '../../arc/health/health.ts';
import { watchedLog } from '../../arc/health/watched-log.ts';
import type { TimeSources } from '../../core/timekeeper.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import { addRelay } from '../../relay/relay.ts';
import { JournalMirror } from '../backup/journal-mirror.ts';
import { measureBackups } from '../backup/metrics.ts';
import { backupPlanOf } from '../backup/options.ts';
import { BackupSchedule } from '../backup/schedule.ts';
import { prepareDataFolder, recordStart, storedSecret } from '../data-folder/data-folder.ts';
import { dataciteAccountOf } from '../settings/datacite-account.ts';
import { lockRole, type Role, ROLES } from '../data-folder/folder-locks.ts';
import { provideMeilisearch } from '../meilisearch/provide.ts';
import { measure, measureRelay, relayMetricsRoute } from './metrics.ts';
import { noteMovedRelay } from '../data-folder/parts/expectation.ts';
import { limitRequests } from './request-limit.ts';
import { RequestsUnderWay } from './requests-under-way.ts';
import { type ArcSettings, localUrl, publicUrlOf, type Settings } from '../settings/settings.ts';
import { smtpAccountOf } from '../settings/smtp-account.ts';
import { startDespiteDamage, watchRoles } from '../data-folder/storage-health.ts';

export interface ServerDeps {
  distDir: string;
  time: TimeSources;
  env: NodeJS.ProcessEnv;
  log: FastifyBaseLogger;
  say: (line: string) => void;
}

export interface RunningServer {
  publicUrl: string;
  arc: ArcDeps | undefined;
  /** Stops at once. */
  close(): Promise<void>;
  /** Reports itself unready, and gives the requests under way their time before it stops. */
  shutDown(): Promise<void>;
}

/** How long a start waits for Meilisearch to catch up. The embedded index answers until it has. */
const CATCH_UP_MS = 10_000;

async function listen(server: FastifyInstance, host: string, port: number): Promise<void> {
  try {
    await server.listen({ host, port });
  } catch (error) {
    throw new UserError(
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what is using it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}).`,
    );
  }
}

/** Without `arcSettings`, the relay alone. */
export function startServer(
  settings: Settings,
  arcSettings: ArcSettings | undefined,
  surroundings: ServerDeps,
): Promise<RunningServer> {
  const roles = ROLES.filter((role) => (role === 'relay' ? !arcSettings?.relay : arcSettings));
  return startDespiteDamage({ ...surroundings, dataDir: settings.data }, roles, () =>
    startRoles(roles, settings, arcSettings, surroundings),
  );
}

/** The one place where relay and Arc are wired together. */
async function startRoles(
  roles: Role[],
  settings: Settings,
  arcSettings: ArcSettings | undefined,
  surroundings: ServerDeps,
): Promise<RunningServer> {
  const { host } = settings;
  const { time, env, say } = surroundings;
  const port = settings.port || (await getPort());
  const publicUrl = publicUrlOf({ ...settings, port });
  const datacite = arcSettings && dataciteAccountOf(arcSettings, publicUrl);
  const smtp = arcSettings && smtpAccountOf(arcSettings);
  const withRelay = roles.includes('relay');
  const dataDir = prepareDataFolder(settings.data, roles);
  const secret =
    withRelay && arcSettings
      ? randomBytes(32).toString('base64url')
      : (settings.relaySecret ?? storedSecret(dataDir, withRelay));
  const health = new Health({ ...surroundings, dataDir });
  const backups = new BackupStatus(dataDir, backupPlanOf(settings));
  const log = watchedLog(surroundings.log, health);

  const server = Fastify({
    loggerInstance: log,
    // Request logs would store readers' addresses.
    logController: new LogController({ disableRequestLogging: true }),
    forceCloseConnections: true,
    // These two end when the request has come, so they never cut a download or a stream.
    requestTimeout: settings.requestTimeout * 1000,
    http: { headersTimeout: settings.requestTimeout * 1000, connectionsCheckingInterval: 1000 },
    connectionTimeout: settings.idleTimeout * 1000,
    trustProxy: settings.trustProxy ?? false,
    routerOptions: { maxParamLength: 2500 },
    rewriteUrl: readableTarget,
  });
  const afterClose: (() => unknown)[] = [];
  let schedule: BackupSchedule | undefined;
  const close = async (): Promise<void> => {
    await schedule?.close();
    await health.close();
    await server.close();
    for (const step of afterClose.splice(0).toReversed()) await step();
  };
  limitRequests(server, settings, secret);
  const underWay = new RequestsUnderWay(server, secret);
  const metrics = measure(server);
  let ready = false;
  server.get('/healthz', (_request, reply) => {
    const cause = health.problems.map((problem) => problem.cause).join(' ') || undefined;
    return reply.code(ready && !cause ? 200 : 503).send({ ready: ready && !cause, cause });
  });

  const shutDown = async (): Promise<void> => {
    ready = false;
    log.info('Stopping');
    const cutOff = await underWay.finish(settings.shutdownTimeout);
    await close();
    log.info({ cutOff }, 'Stopped');
  };

  try {
    // Without a public URL the host is loopback, so only this machine can reach the server.
    const admission = settings.admission ?? (settings.publicUrl ? 'invitation' : 'open');
    const shared = { dataDir, publicUrl, secret, time, admission };
    const whereabouts = { localUrl: localUrl(host, port), publicUrl };
    for (const role of roles) afterClose.push(lockRole(dataDir, role));
    const arc =
      arcSettings &&
      (await addArc(
        server,
        {
          ...surroundings,
          ...shared,
          metrics,
          health,
          backups,
          adminEmail: arcSettings.adminEmail,
          relayUrl: arcSettings.relay ?? whereabouts.localUrl,
          limits: {
            quota: arcSettings.cacheQuota,
            budget: arcSettings.cacheBudget,
            popularReads: arcSettings.popularReads,
          },
        },
        { datacite, smtp },
      ));
    const relay = withRelay
      ? await addRelay(server, { ...shared, limits: settings, redis: settings.redis })
      : undefined;
    if (relay) measureRelay(metrics, relay);
    const timekeeper = (arc?.deps ?? relay)?.timekeeper;
    if (timekeeper) {
      measureBackups(metrics, () => backups.state(timekeeper.now()));
      const deps = { ...surroundings, dataDir, backups, timekeeper };
      schedule = backups.plan && new BackupSchedule(backups.plan, deps);
    }
    watchRoles(health, dataDir, roles);
    recordStart(dataDir, roles, whereabouts);
    if (relay && !arc) relayMetricsRoute(server, metrics, relay);
    await health.start();
    await listen(server, host, port);
    // Before Arc waits for its relay, which may be down for days.
    schedule?.start();
    if (backups.plan) {
      const mirror = new JournalMirror(backups.plan.folder, { ...surroundings, dataDir, roles });
      mirror.start();
      afterClose.push(() => mirror.close());
    }
    if (arc) {
      await arc.connect();
      if (!withRelay) noteMovedRelay(dataDir);
      const meilisearch = await provideMeilisearch({ ...arcSettings, dataDir, env, say });
      if (meilisearch) {
        afterClose.push(() => meilisearch.stop());
        const patience = setTimeout(CATCH_UP_MS, undefined, { ref: false });
        await Promise.race([arc.useMeilisearch(meilisearch), patience]);
      }
    }
    ready = true;
    log.info({ version: manifest.version, publicUrl, dataDir }, 'Started');
    return { publicUrl, arc: arc?.deps, close, shutDown };
  } catch (error) {
    await close();
    throw error;
  }
}
