// Whole questions, against the judgements of people.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { test } from '@playwright/test';
import { recordKey } from '../../arc/catalogue/keys.ts';
import { dcOf, RepositoryServer } from '../support/repository-server.ts';
import { lacks, sharedPath } from '../support/tools.ts';
import { figure } from './figure.ts';
import { halfRemembered, tableAt, withHarvested } from './searching.ts';

test.skip(Boolean(lacks('shared')), 'needs the collections');

/** What FTS5's BM25 with Porter's stemmer reaches, by the collections' README. */
const TO_BEAT = { cranfield: 0.369, cacm: 0.488, scifact: 0.702 };

function jsonLines(collection: string, name: string) {
  const bytes = readFileSync(sharedPath('data/relevance', collection, name));
  return String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function discounted(grades: number[]) {
  return grades.slice(0, 10).reduce((sum, grade, place) => sum + grade / Math.log2(place + 2), 0);
}

for (const engine of ['embedded', 'meilisearch']) {
  for (const [collection, baseline] of Object.entries(TO_BEAT)) {
    test(`${collection} on ${engine}`, async () => {
      const documents = jsonLines(collection, 'docs.jsonl.gz');
      const source = await RepositoryServer.start();
      source.pageSize = 100;
      for (const { id, title, abstract, authors = [] } of documents) {
        const dc = dcOf({ title, description: abstract, creator: authors });
        source.records.push({
          identifier: `oai:test:${id}`,
          datestamp: '2025-01-01T00:00:00Z',
          dc,
        });
      }
      const judgements = tableAt(collection, 'qrels.tsv');
      await withHarvested(source, engine, async (server) => {
        const { id: sourceId } = (await server.search()).hits[0].sources[0];
        const scores: number[] = [];
        for (const { id, text } of jsonLines(collection, 'queries.jsonl')) {
          const grades = new Map(
            judgements
              .filter(([query]) => query === id)
              .map(([, document, grade]) => [
                recordKey(sourceId, `oai:test:${document}`),
                Number(grade),
              ]),
          );
          const ideal = discounted([...grades.values()].toSorted((a, b) => b - a));
          if (ideal === 0) continue;
          const { hits } = await server.search(text);
          scores.push(discounted(hits.map(({ key }) => grades.get(key) ?? 0)) / ideal);
        }
        const mean = scores.reduce((a, b) => a + b) / scores.length;
        figure(`nDCG@10 of ${scores.length} questions`, mean, '', { atLeast: baseline + 0.001 });
        if (collection === 'cranfield')
          await halfRemembered(
            server,
            documents.map(({ title }) => title),
          );
      });
    });
  }
}
