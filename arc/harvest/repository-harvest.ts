import type { Skipped } from '../../core/oai/lenient-response.ts';
import { DAY, type Seconds } from '../../core/time.ts';
import { messageOf } from '../../core/user-error.ts';
import { emptyReport, type HarvestReport, SKIPS_KEPT } from '../catalogue/harvest-log.ts';
import { type HarvestedRepository, repositoryId } from '../catalogue/repositories.ts';
import { addressKey } from '../catalogue/works.ts';
import { tryLock } from '../background/locks.ts';
import { harvestChanges, type RepositoryCheckpoint } from './changes.ts';
import { findDeletions } from './deletions.ts';
import { HarvestBusy, HarvestError } from './harvest-error.ts';
import { identify } from './identify.ts';
import { OaiClient } from './oai-client.ts';
import type { RepositoryDeps, Run } from './run.ts';
import { Web } from './web.ts';

const LISTING_INTERVAL = 7 * DAY;
const FIRST_BACK_OFF: Seconds = 300;
const ANSWER_SECONDS = 20;

export interface HarvestOrder {
  url: string;
  sets?: string[];
  interval?: Seconds;
  /** Asked for by a person: it ends a pause, and looks for unreported deletions now. */
  manual?: boolean;
  full?: boolean;
  onSkip?: (skipped: Skipped) => void;
  onProgress?: (report: HarvestReport, repository: HarvestedRepository) => void;
}

/**
 * Adds a repository if it is new, and harvests it. A failure of a known repository is logged and
 * rescheduled, and comes back in the report; one that never answered is not added, and throws.
 */
export async function harvestRepository(
  deps: RepositoryDeps,
  order: HarvestOrder,
  closing: AbortSignal,
): Promise<HarvestReport> {
  const { database, repositories, harvestLog } = deps;
  const id = repositoryId(order.url);
  const release = tryLock(deps.dataDir, id);
  if (!release) throw new HarvestBusy('This repository is being harvested already.');
  const web = webOf(deps);
  // Also ends a request for a next page that is no longer wanted.
  const finished = new AbortController();
  const signal = AbortSignal.any([closing, finished.signal]);
  const report = emptyReport();
  let logged = repositories.find(id) && harvestLog.begin(id);
  try {
    const client = new OaiClient(order.url, web, signal, deps.wait);
    const { repository, identification } = await register(deps, order, client, signal);
    const logId = (logged ??= harvestLog.begin(id));
    let noted = '';
    const run: Run = {
      deps,
      repository,
      identification,
      client,
      signal,
      report,
      skip(skipped) {
        if (report.skipped++ < SKIPS_KEPT) report.skips.push(skipped);
        order.onSkip?.(skipped);
      },
      progress() {
        order.onProgress?.(report, repository);
        // After each page, and otherwise once a second.
        const moment = `${report.received} ${deps.clock()}`;
        if (noted === moment) return;
        noted = moment;
        database.quickTransaction(() => harvestLog.note(logId, report));
      },
    };
    run.progress();
    await harvest(run, order);
    repositories.update(id, { failures: 0, due: deps.clock() + repository.interval });
  } catch (error) {
    if (logged === undefined) throw error;
    // An interrupted harvest stays due, and goes on from its checkpoint.
    report.error = closing.aborted ? 'It was interrupted.' : messageOf(error);
    if (!closing.aborted) backOff(deps, id, error);
  } finally {
    finished.abort();
    release();
    await web.close();
  }
  harvestLog.note(logged, report, true);
  return report;
}

/** Adds a repository once it has answered Identify, and leaves its harvest to the schedule. */
export async function addRepository(
  deps: RepositoryDeps,
  order: HarvestOrder,
): Promise<HarvestedRepository> {
  const web = webOf(deps);
  const signal = AbortSignal.timeout(ANSWER_SECONDS * 1000);
  try {
    const client = new OaiClient(order.url, web, signal, deps.wait);
    return (await register(deps, order, client, signal)).repository;
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new HarvestError(`${order.url} did not answer within ${ANSWER_SECONDS} seconds.`);
  } finally {
    await web.close();
  }
}

function webOf({ adminEmail, repositories, web }: RepositoryDeps): Web {
  const { email, url } = repositories.ownContact();
  return new Web({ email: adminEmail ?? email, url, ...web });
}

async function register(
  { repositories, pages }: RepositoryDeps,
  { url, sets, interval }: HarvestOrder,
  client: OaiClient,
  signal: AbortSignal,
): Promise<Pick<Run, 'repository' | 'identification'>> {
  const isNew = !repositories.find(repositoryId(url));
  const identification = await identify(
    url,
    client,
    (body) => pages.read('headerPage', body),
    isNew,
  );
  const { name, baseUrl } = identification;
  if (repositories.ownAddresses().includes(addressKey(baseUrl))) {
    throw new HarvestError(`${url} is this Arc itself.`);
  }
  // Saving would call off a removal that has begun meanwhile.
  signal.throwIfAborted();
  return { identification, repository: repositories.save({ url, name, baseUrl, sets, interval }) };
}

async function harvest(run: Run, { manual, full }: HarvestOrder): Promise<void> {
  const { repository, identification, deps, report } = run;
  const { sources, repositories, clock } = deps;
  const { id, listed } = repository;
  const harvestedBefore = sources.checkpoint<RepositoryCheckpoint>(id).from !== undefined;
  if (manual) repositories.update(id, { paused: 0, due: clock() });
  if (full) sources.setCheckpoint(id, {});
  await harvestChanges(run);

  const overdue = clock() - listed >= LISTING_INTERVAL || (manual && harvestedBefore);
  const setsChanged = listed === 0;
  if (!setsChanged && !(harvestedBefore && full) && !(overdue && !identification.reportsDeletions))
    return;
  try {
    repositories.update(id, { listed: (await findDeletions(run)) ? clock() : 0 });
  } catch (error) {
    if (!(error instanceof HarvestError)) throw error;
    report.warning = `Could not look for deleted records. ${error.message}`;
  }
}

function backOff({ repositories, clock }: RepositoryDeps, id: string, error: unknown): void {
  const { failures = 0, interval = DAY } = repositories.find(id) ?? {};
  const { retryAfter = 0, forbidden } = error instanceof HarvestError ? error.details : {};
  const wait = Math.min(interval, FIRST_BACK_OFF * 2 ** failures) * (1 + Math.random() / 2);
  repositories.update(id, {
    failures: failures + 1,
    due: clock() + Math.ceil(Math.max(wait, Math.min(retryAfter, 30 * DAY))),
    // The OAI guidelines have a harvester stop at 403 until a person has looked.
    ...(forbidden && { paused: 1 }),
  });
}
