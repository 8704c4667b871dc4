import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { personNamed } from '../../core/metadata/metadata.ts';
import { dcOf, RepositoryServer } from './repository-server.ts';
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

/** Serves the corpus over OAI-PMH in pages of 100. Each further copy has its own DOIs and authors. */
export async function serveCorpus(corpus: CorpusRecord[], copies = 1) {
  const repository = await RepositoryServer.start();
  repository.pageSize = 100;
  for (let copy = 0; copy < copies; copy++) {
    const mark = copy === 0 ? '' : String.fromCharCode(96 + copy);
    for (const [n, { creators, subjects, identifier, ...rest }] of corpus.entries()) {
      const creator = creators.map((name) => name + mark);
      repository.records.push({
        identifier: `oai:corpus:${copy}-${n}`,
        datestamp: '2025-01-01T00:00:00Z',
        dc: dcOf({ ...rest, creator, subject: subjects, identifier: identifier + mark }),
      });
    }
  }
  return repository;
}
