import { setTimeout } from 'node:timers/promises';
import { DAY, formatDay, formatTime, type Seconds } from '../../core/time.ts';
import type { Imported, Tally } from '../catalogue/repository-records.ts';
import { HarvestError } from './harvest-error.ts';
import { EndlessList, type Query, TokenExpired } from './oai-client.ts';
import type { Page } from './pages.ts';
import type { Run } from './run.ts';
import { inTurns } from './slices.ts';

const MAX_RESTARTS = 3;
/** A repository may run its query a little before it reads its clock. */
const OVERLAP: Seconds = 60;
/** Keeps each commit to about a tenth of a second, however large the page. */
const RECORDS_PER_COMMIT = 1000;
const GATHER_MS = 100;

export interface RepositoryCheckpoint {
  /** The first `responseDate` of the last whole harvest. */
  from: Seconds;
  /** A harvest that is not finished: its first `responseDate`, and its set and token. */
  running: { from?: Seconds; set: number; token?: string };
}

/** Fetches what has changed since the last whole harvest, going on from any checkpoint. */
export async function harvestChanges(run: Run): Promise<void> {
  const { repository, client, deps } = run;
  const { sources, pages, repositories, clock } = deps;
  const { id, baseUrl } = repository;
  const saved = sources.checkpoint<RepositoryCheckpoint>(id);
  // Its clock was wrong at the last harvest, so asking from then would miss all until that time.
  const ahead = (saved.running?.from ?? saved.from ?? 0) > run.identification.now + DAY;
  const { from, running = { set: 0 } }: Partial<RepositoryCheckpoint> = ahead ? {} : saved;
  const save = (): void => sources.setCheckpoint(id, { from, running });
  const context = { source: id, baseUrl, ownAddresses: repositories.ownAddresses() };
  const sets = repository.sets.length > 0 ? repository.sets : [undefined];
  let { seconds } = run.identification;
  // A token that has failed run after run may have expired without the repository saying so.
  if (repository.failures >= MAX_RESTARTS) running.token = undefined;

  function firstQuery(): Query {
    if (running.token) return { verb: 'ListRecords', resumptionToken: running.token };
    const set = sets[running.set];
    const since = from && (seconds ? formatTime(from - OVERLAP) : formatDay(from - DAY));
    return {
      verb: 'ListRecords',
      metadataPrefix: 'oai_dc',
      ...(set && { set }),
      ...(since && { from: since }),
    };
  }

  for (let restarts = 0; running.set < sets.length;) {
    try {
      const list = client.list(firstQuery(), (body) =>
        pages.read('repositoryPage', { ...body, ...context }),
      );
      for await (const page of gathered(list)) {
        running.from ??= Math.floor(Date.parse(page.responseDate) / 1000) || clock() - DAY;
        await store(run, page, () => {
          // Only failures in a row at one token count against it.
          if (running.token && repository.failures > 0) repositories.update(id, { failures: 0 });
          running.token = page.resumptionToken;
          if (!running.token) running.set++;
          if (running.set < sets.length) save();
          else sources.setCheckpoint(id, { from: running.from });
        });
      }
    } catch (error) {
      if (!(error instanceof HarvestError)) throw error;
      if (error instanceof TokenExpired || error instanceof EndlessList) {
        running.token = undefined;
        save();
      }
      // Some repositories declare seconds and take only days.
      const tooFine = seconds && from !== undefined && error.details.code === 'badArgument';
      if (tooFine) seconds = false;
      else if (!(error instanceof TokenExpired) || restarts++ >= MAX_RESTARTS) throw error;
    }
  }
}

type ChangePage = Page<Imported | string>;

/** Joins small pages that come in quick succession, since a commit costs as much as many records. */
async function* gathered(pages: AsyncGenerator<ChangePage>): AsyncGenerator<ChangePage> {
  let joined: ChangePage | undefined;
  try {
    for (;;) {
      const next = pages.next();
      const arrived = next.then(
        ({ done }) => !done,
        () => false,
      );
      if (joined && !(await Promise.race([arrived, setTimeout(GATHER_MS, false)]))) {
        yield joined;
        joined = undefined;
      }
      const { value: page, done } = await next;
      if (done) return;
      joined = !joined
        ? page
        : {
            ...page,
            responseDate: joined.responseDate,
            received: joined.received + page.received,
            records: joined.records.concat(page.records),
            skipped: joined.skipped.concat(page.skipped),
          };
      if (joined.received < RECORDS_PER_COMMIT) continue;
      yield joined;
      joined = undefined;
    }
  } finally {
    pages.return(undefined).catch(() => undefined);
  }
}

/** The checkpoint commits with the page's last records. Storing any of them again changes nothing. */
async function store(run: Run, page: ChangePage, checkpoint: () => void): Promise<void> {
  const { report, repository, deps } = run;
  const { records, skipped, received } = page;
  report.received += received;
  report.expected = page.completeListSize ?? report.expected;
  report.echoes += received - records.length - skipped.length;
  for (const skip of skipped) run.skip(skip);
  await inTurns(run, records, RECORDS_PER_COMMIT, (part, last) => {
    const tally = deps.repositoryRecords.import(repository.id, part, last ? checkpoint : undefined);
    for (const name of Object.keys(tally) as (keyof Tally)[]) report[name] += tally[name];
  });
  run.progress();
}
