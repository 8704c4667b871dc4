import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { personNamed } from '../../core/metadata/metadata.ts';
import { dcOf, RepositoryServer, recordXml } from './repository-server.ts';
import { paper } from './papers.ts';
import { sharedPath } from './tools.ts';

export interface CorpusRecord {
  title: string;
  creators: string[];
  description: string;
  date: string;
  subjects: string[];
  language: string;
  type: string;
  identifier: string;
  source: string;
}

/** The 40,061 real records of the shared test data. */
export function readCorpus(): CorpusRecord[] {
  return readdirSync(sharedPath('data/corpus'))
    .filter((name) => name.endsWith('.jsonl.gz'))
    .flatMap((name) =>
      String(gunzipSync(readFileSync(sharedPath('data/corpus', name))))
        .trim()
        .split('\n'),
    )
    .map((line) => JSON.parse(line));
}

export function paperOf({
  title,
  creators,
  description,
  date,
  subjects,
  language,
  source,
}: CorpusRecord) {
  return paper({
    title,
    creators: creators.map(personNamed),
    abstract: description,
    date,
    subjects,
    language,
    venue: source,
  });
}

/** The record at a place in endless copies of the corpus. Each further copy has its own DOIs and authors. */
export function copiedRecord(corpus: CorpusRecord[], place: number): CorpusRecord {
  const [copy, record] = [Math.floor(place / corpus.length), corpus[place % corpus.length]];
  const letter = (n: number) => String.fromCharCode(97 + n);
  const mark =
    copy === 0 ? '' : letter((copy - 1) % 26) + (copy > 26 ? letter((copy - 1) / 26) : '');
  const creators = record.creators.map((name) => name + mark);
  return Object.assign({}, record, { creators, identifier: record.identifier + mark });
}

function servedRecord(corpus: CorpusRecord[], place: number) {
  const { creators, subjects, identifier, ...rest } = copiedRecord(corpus, place);
  return {
    identifier: `oai:corpus:${Math.floor(place / corpus.length)}-${place % corpus.length}`,
    datestamp: '2025-01-01T00:00:00Z',
    dc: dcOf(Object.assign(rest, { creator: creators, subject: subjects, identifier })),
  };
}

/** Serves copies of the corpus over OAI-PMH in pages of 100. */
export async function serveCorpus(corpus: CorpusRecord[], copies = 1) {
  const repository = await RepositoryServer.start();
  repository.pageSize = 100;
  for (let place = 0; place < copies * corpus.length; place++)
    repository.records.push(servedRecord(corpus, place));
  return repository;
}

/** The same for more records than fit in memory: those from one place up to another, made as they are asked for. */
export async function serveCopies(corpus: CorpusRecord[], from: number, to: number) {
  const repository = await RepositoryServer.start();
  repository.intercept = ({ verb, resumptionToken }) => {
    if (verb !== 'ListRecords') return false;
    const first = Number(resumptionToken ?? from);
    const end = Math.min(to, first + 100);
    const page = Array.from({ length: end - first }, (_, n) =>
      recordXml(servedRecord(corpus, first + n)),
    );
    const token = `<resumptionToken>${end < to ? end : ''}</resumptionToken>`;
    return repository.envelope(`<ListRecords>${page.join('')}${token}</ListRecords>`);
  };
  return repository;
}
