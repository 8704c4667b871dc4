// Turns the bytes of a response into plain values. Large ones are read here on a worker thread.
import { crc32 } from 'node:zlib';
import { decodeOnDemand } from '../../core/text/decode-on-demand.ts';
import { readKepler } from '../../core/formats/kepler-reader.ts';
import { readLenientResponse, type Skipped } from '../../core/oai/lenient-response.ts';
import type { OaiResponse } from '../../core/oai/response.ts';
import type { HarvestedRecord } from '../../core/formats/harvested-record.ts';
import { parseTime } from '../../core/time.ts';
import { messageOf } from '../../core/user-error.ts';
import type { Imported } from '../catalogue/repository-records.ts';
import type { Harvested } from '../community/ingest.ts';
import { importRecord, type RepositoryContext } from './repository-record.ts';

export interface Body {
  bytes: Uint8Array;
  /** From the Content-Type header. */
  charset?: string;
}

export interface Page<Record> extends Omit<OaiResponse, 'records' | 'body'> {
  records: Record[];
  skipped: Skipped[];
  /** How many records and headers the page had, whatever became of them. */
  received: number;
  /** A 32-bit hash of each of their identifiers. */
  hashes: number[];
  /** The simple values of an Identify response. */
  identify: Partial<{ [name: string]: string }>;
}

export type Header = Pick<HarvestedRecord, 'identifier' | 'deleted' | 'sets'>;

/** In bytes. A server's warnings may come before the XML declaration. */
const DECLARATION_WITHIN = 8192;

/** A parsed element takes hundreds of bytes, however few it is written in. */
const MAX_NODES = 1_000_000;

function checkNodes(text: string): string {
  const node = /<[^/]|=\s*["']/g;
  for (let count = 0; text.length > MAX_NODES && node.test(text);) {
    if (++count > MAX_NODES) throw new Error('It has over a million elements and attributes');
  }
  return text;
}

export async function readPage<Record>(
  { bytes, charset }: Body,
  convert: (record: HarvestedRecord) => Record | undefined,
): Promise<Page<Record>> {
  const head = Buffer.from(bytes.subarray(0, DECLARATION_WITHIN)).toString('latin1');
  const declared = /<\?xml\s[^<>]*encoding=["']([\w.:-]+)/.exec(head)?.[1] ?? charset;
  const { records, body, ...page } = readLenientResponse(
    checkNodes(await decodeOnDemand(bytes, declared)),
  );
  const facts = body?.name === 'Identify' ? body.children : [];
  return {
    ...page,
    received: records.length + page.skipped.length,
    hashes: [...records, ...page.skipped].map(({ identifier }) => crc32(identifier)),
    identify: Object.fromEntries(facts.map(({ name, text }) => [name, text.trim()])),
    records: records.flatMap((record) => {
      try {
        if (record.identifier === '') throw new Error('It has no identifier');
        return convert(record) ?? [];
      } catch (error) {
        page.skipped.push({
          identifier: record.identifier.slice(0, 300),
          reason: messageOf(error),
        });
        return [];
      }
    }),
  };
}

export function archiveletPage(body: Body): Promise<Page<Harvested>> {
  return readPage(body, (record) => ({
    ...readKepler(record),
    ...(parseTime(record.datestamp) !== undefined && { datestamp: record.datestamp }),
  }));
}

/** A deletion is its bare identifier. */
export function repositoryPage(body: Body & RepositoryContext): Promise<Page<Imported | string>> {
  return readPage(body, (record) =>
    record.deleted ? record.identifier : importRecord(record, body),
  );
}

export function headerPage(body: Body): Promise<Page<Header>> {
  return readPage(body, ({ identifier, deleted, sets }) => ({ identifier, deleted, sets }));
}
