// A live repository, through OAI-PMH.
import { HarvestError } from '../../../arc/harvest/harvest-error.ts';
import { identify } from '../../../arc/harvest/identify.ts';
import { type OaiClient, TokenExpired } from '../../../arc/harvest/oai-client.ts';
import { type Body, headerPage, type Page, readPage } from '../../../arc/harvest/pages.ts';
import { type Reason, remarkInEnglish } from '../../../core/bibliography/remarks.ts';
import type { MovedRecord } from '../../../core/migration/moved-record.ts';
import { preferredFormats, readOaiRecord } from '../../../core/migration/oai/record.ts';
import { readLenientResponse } from '../../../core/oai/lenient-response.ts';
import { UserError } from '../../../core/user-error.ts';
import { children, childText } from '../../../core/xml/tree.ts';
import { idOfIdentifier } from '../identity.ts';
import { passOver, placeRecord, withdraw } from '../placing.ts';
import { FileFault } from '../receive.ts';
import type { Run } from '../run.ts';

/** Of a list that brings nothing new before its token expires again. */
const MAX_RESTARTS = 3;

interface Listed {
  identifier: string;
  datestamp: string;
  item: MovedRecord | Reason;
}

interface Harvest {
  run: Run;
  client: OaiClient;
  url: string;
  /** The identifiers that have been dealt with, in any set or before a list began again. */
  done: Set<string>;
}

function recordPage(body: Body): Promise<Page<Listed>> {
  return readPage(body, (record) => ({
    identifier: record.identifier,
    datestamp: record.datestamp,
    item: readOaiRecord(record.metadata, record),
  }));
}

/** The richest first. Every repository has `oai_dc`. */
async function formatsOf(client: OaiClient): Promise<string[]> {
  let offered: string[] = [];
  await client.ask({ verb: 'ListMetadataFormats' }, async (body) => {
    const page = await headerPage(body);
    const { body: list } = readLenientResponse(new TextDecoder().decode(body.bytes));
    offered = preferredFormats(
      children(list, 'metadataFormat').map((format) => ({
        prefix: childText(format, 'metadataPrefix').trim(),
        namespace: childText(format, 'metadataNamespace').trim(),
      })),
    );
    return page;
  });
  return [...new Set([...offered, 'oai_dc'])];
}

async function take(
  { run, url }: Harvest,
  { identifier, datestamp, item }: Listed,
  format: string,
): Promise<void> {
  const kind = `oai ${format}`;
  const alias = `${new URL(url).host} ${identifier}`;
  const open = (): never => {
    throw new FileFault('It is named by a path, and not by a link.');
  };
  if (!('reason' in item)) {
    await placeRecord(run, item, { kind, open, datestamp, alias });
  } else if (item.reason !== 'deleted') passOver(run, identifier, remarkInEnglish(item));
  else withdraw(run, run.state.idOfAlias(alias) ?? idOfIdentifier(identifier), kind);
}

/** Gives the number of records in the list. */
async function importList(
  harvest: Harvest,
  format: string,
  set: string | undefined,
): Promise<number> {
  const { run, client, done } = harvest;
  const query = { verb: 'ListRecords', metadataPrefix: format, ...(set && { set }) };
  const isNew = (identifier: string): boolean => done.size < done.add(identifier).size;
  const before = run.report.records;
  for (let restarts = 0; ;) {
    const known = done.size;
    let listed = 0;
    try {
      for await (const page of client.list(query, recordPage)) {
        listed += page.received;
        run.expected = page.completeListSize && before + page.completeListSize;
        for (const { identifier, reason } of page.skipped)
          if (!identifier || isNew(identifier)) passOver(run, identifier, `${reason}.`);
        for (const record of page.records)
          if (isNew(record.identifier)) await take(harvest, record, format);
      }
      return listed;
    } catch (error) {
      // A token may well expire while a page's files are downloaded.
      if (done.size > known) restarts = 0;
      if (!(error instanceof TokenExpired) || restarts++ >= MAX_RESTARTS) throw error;
    }
  }
}

/** A format that is offered and gives nothing is passed over for the next. */
async function importSet(
  harvest: Harvest,
  formats: string[],
  set: string | undefined,
): Promise<void> {
  const { run, done } = harvest;
  for (const format of formats) {
    run.say(`Reading ${set ? `the set ${set}` : 'all records'} as ${format}.`);
    const known = done.size;
    try {
      if ((await importList(harvest, format, set)) > 0) return;
    } catch (error) {
      if (!(error instanceof HarvestError)) throw error;
      const { code, passing } = error.details;
      if (!(code || passing) || done.size > known || format === formats.at(-1)) throw error;
      const detail = `The repository offers this format and fails to give it, so a poorer one is read. ${error.message}`;
      run.report.add({ id: format }, [{ kind: 'check', detail }]);
    }
  }
  if (set) run.report.add({ id: set }, [{ kind: 'check', detail: 'This set has no records.' }]);
}

export async function importRepository(
  run: Run,
  client: OaiClient,
  url: string,
  sets: string[],
): Promise<void> {
  await identify(url, client, headerPage, true);
  const harvest = { run, client, url, done: new Set<string>() };
  try {
    const formats = await formatsOf(client);
    for (const set of sets.length > 0 ? sets : [undefined]) await importSet(harvest, formats, set);
  } catch (error) {
    if (!(error instanceof HarvestError)) throw error;
    throw new UserError(
      `The import stopped. ${error.message} What came is kept; run this again to go on.`,
    );
  }
}
