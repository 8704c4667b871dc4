import type { FastifyBaseLogger } from 'fastify';
import { readKepler } from '../../core/formats/kepler-reader.ts';
import { type OaiResponse, readResponse } from '../../core/oai/response.ts';
import type { Item } from '../../core/record.ts';
import { parseTime } from '../../core/time.ts';
import { messageOf } from '../../core/user-error.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Sources } from '../catalogue/sources.ts';
import type { RelayLink } from '../relay-link.ts';

export interface HarvestParts {
  catalogue: Catalogue;
  sources: Sources;
  relay: RelayLink;
  log: FastifyBaseLogger;
}

async function readPage(response: Response): Promise<OaiResponse> {
  const text = await response.text();
  if (!response.ok) throw new Error(`The relay answered ${response.status}: ${text.trim()}`);
  const page = readResponse(text);
  if (page.error && page.error.code !== 'noRecordsMatch') {
    throw new Error(`The archivelet answered ${page.error.code}: ${page.error.message}`);
  }
  if (parseTime(page.responseDate) === undefined) throw new Error('The responseDate is no time');
  return page;
}

/** Harvests what an online archivelet has changed, if its announced state is new to us. */
export async function harvestArchivelet(
  id: string,
  { catalogue, sources, relay, log }: HarvestParts,
  signal: AbortSignal,
): Promise<void> {
  const state = sources.announcement(id)?.state;
  const source = sources.find(id);
  if (state === undefined || !source || source.harvestedState === state) return;

  const list = async (query: Record<string, string>): Promise<OaiResponse> =>
    readPage(await relay.oai(id, { verb: 'ListRecords', ...query }, signal));
  const { nextFrom } = source;
  let page = await list({ metadataPrefix: 'kepler', ...(nextFrom && { from: nextFrom }) });
  // The relay's clock has been set back, and this device stamps below our mark.
  if (nextFrom && page.responseDate < nextFrom) page = await list({ metadataPrefix: 'kepler' });

  const { responseDate } = page;
  const tokens = new Set<string>();
  for (;;) {
    const items = page.records.flatMap((record): Item[] => {
      try {
        return [readKepler(record)];
      } catch (error) {
        const { identifier } = record;
        log.warn({ source: id, identifier, reason: messageOf(error) }, 'Skipped a record');
        return [];
      }
    });
    const token = page.resumptionToken;
    catalogue.accept(id, items, () => {
      if (!token) sources.markHarvested(id, state, responseDate);
    });
    if (!token) return;
    if (tokens.has(token)) throw new Error('The archivelet repeats a resumption token');
    tokens.add(token);
    page = await list({ resumptionToken: token });
  }
}
