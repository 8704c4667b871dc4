import type { FastifyBaseLogger } from 'fastify';
import { parseTime } from '../../core/time.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import { type HarvestLog, SKIPS_KEPT } from '../catalogue/harvest-log.ts';
import type { ArchiveletCheckpoint, Sources } from '../catalogue/sources.ts';
import type { Submissions } from '../catalogue/submissions.ts';
import type { Ingest } from '../community/ingest.ts';
import type { RelayLink } from '../link/relay-link.ts';
import type { HarvestCounts } from './harvest-counts.ts';
import type { PageReader } from './page-reader.ts';
import { inSlices } from './slices.ts';

/** Far above any real archivelet, and the end of a list that has none. */
const MAX_PAGES = 1000;
const RECORDS_PER_COMMIT = 250;
const SKIPS_LOGGED = 20;

export interface HarvestDeps {
  ingest: Ingest;
  catalogue: Catalogue;
  submissions: Submissions;
  sources: Sources;
  harvestLog: HarvestLog;
  relay: RelayLink;
  pages: PageReader;
  log: FastifyBaseLogger;
  harvestCounts: HarvestCounts;
}

/** Harvests the next page of what an online archivelet has changed, if it has any news. */
export async function harvestArchiveletPage(
  id: string,
  {
    ingest,
    catalogue,
    submissions,
    sources,
    harvestLog,
    harvestCounts,
    relay,
    pages,
    log,
  }: HarvestDeps,
  signal: AbortSignal,
): Promise<void> {
  const announced = sources.announcement(id)?.state;
  if (announced === undefined || !sources.hasNews(id)) return;
  const { running, ...done } = sources.checkpoint<ArchiveletCheckpoint>(id);
  const startOver = (problem: string): never => {
    if (running) sources.setCheckpoint(id, done);
    throw new Error(problem);
  };

  const query: Record<string, string> = running
    ? { resumptionToken: running.token }
    : { metadataPrefix: 'kepler', ...(done.from && { from: done.from }) };
  const bytes = await relay.oai(id, { verb: 'ListRecords', ...query }, signal);
  const page = await pages.read('archiveletPage', { bytes });
  const { error, responseDate, resumptionToken: token } = page;
  if (error && error.code !== 'noRecordsMatch') startOver(`It answered ${error.code}`);
  if (parseTime(responseDate) === undefined) startOver('Its responseDate is not a time');
  // The relay's clock has been set back, and this device stamps below our mark.
  if (responseDate < (running?.from ?? done.from ?? '')) {
    sources.setCheckpoint(id, {});
    throw new Error('Its clock has gone back, so it is harvested from the start');
  }

  const {
    pages: before,
    state,
    from,
  } = running ?? { pages: 0, state: announced, from: responseDate };
  if (token && (token === running?.token || before >= MAX_PAGES)) startOver('Its list never ends');
  for (const skipped of page.skipped.slice(0, SKIPS_LOGGED))
    log.warn({ source: id, ...skipped }, 'Skipped a record');
  const checkpoint: ArchiveletCheckpoint = token
    ? { ...done, running: { state, from, token, pages: before + 1 } }
    : { state, from };
  const finish = (): void => {
    for (const { identifier } of page.skipped) submissions.noteRefusal(id, identifier, true);
    sources.setCheckpoint(id, checkpoint);
  };
  const refused: string[] = [];
  await inSlices(page.records, RECORDS_PER_COMMIT, signal, (part, last) => {
    refused.push(...ingest.accept(id, part, last ? finish : undefined));
  });
  // The state is stored only once the whole list is, so Arc now has its author's latest word.
  if (sources.checkpoint<ArchiveletCheckpoint>(id).state === state) catalogue.confirmDays(id);
  harvestCounts.add('archivelet', 'ok');
  if (page.records[0])
    log.info({ source: id, records: page.records.length }, 'Harvested an archivelet');
  if (refused[0])
    log.warn({ source: id, refused: refused.length }, "Past the profile's maxRecords");
  harvestLog.noteArchivelet(id, {
    received: page.records.length,
    skipped: page.skipped.length,
    skips: page.skipped.slice(0, SKIPS_KEPT),
    warning:
      refused[0] &&
      `It has as many records as the profile allows, so Arc refused ${refused.length} more.`,
  });
}
