import { MIGRATIONS } from '../catalogue/schema.ts';
import { AT } from '../catalogue/schema/packed-facets.ts';
import { jsonCheck, type Layout } from './layout.ts';

/** Facts that a repair leaves for what follows it, so that a kill on the way loses nothing. */
export const PENDING = {
  /** The id of the next record to index. Search does not answer while it is there. */
  search: 'refill-search',
  /** The same, where entries are only outdated, so that search goes on. */
  reindex: 'rewrite-search',
  /** An upgrade has made the table `authorships`, which is whole once every record is indexed anew. */
  authors: 'fill-authorships',
  files: 'refill-files',
  /** Damaged pages were cut off, and take up room until the file is compacted. */
  compaction: 'abandoned-pages',
} as const;

export const SEARCH_TABLES = ['words', 'facets', 'work_keys', 'authorships'];

const unless = (fact: string): string => `NOT EXISTS (SELECT 1 FROM facts WHERE name = '${fact}')`;
const INDEXED = `${unless(PENDING.search)} AND ${unless(PENDING.reindex)}`;
const NOT_LISTED = 'NOT EXISTS (SELECT 1 FROM records WHERE id = record AND NOT hidden)';
const JSON_FACTS =
  "('profile', 'journal', 'timekeeper', 'addresses', 'datestamps-retracted', 'doi-rules')";
const TOTALS = 'SELECT record, sum(count) FROM reads GROUP BY record';
const COUNTS =
  'SELECT source, type, hidden, local, count(*) FROM records NOT INDEXED GROUP BY 1, 2, 3, 4';

export const CATALOGUE_LAYOUT: Layout = {
  title: 'catalogue',
  file: 'catalogue.sqlite',
  steps: MIGRATIONS,
  obsolete: ['offers', 'removals'],
  derived: [...SEARCH_TABLES, 'texts', 'read_totals', 'record_counts', 'files'],
  rowChecks: [
    jsonCheck('facts', 'value', `name IN ${JSON_FACTS}`),
    jsonCheck('sources', 'checkpoint'),
    jsonCheck('repositories', 'sets'),
    jsonCheck('harvests', 'report'),
    jsonCheck('records', 'item'),
    jsonCheck('records', 'citation'),
    jsonCheck('originals', 'original'),
    jsonCheck('revisions', 'item'),
    jsonCheck('submissions', 'status'),
    jsonCheck('submissions', 'citation'),
    jsonCheck('restrictions', 'restriction'),
    {
      table: 'corrections',
      reason: 'malformed JSON in the column value',
      sql: 'SELECT 1 FROM corrections WHERE value IS NOT NULL AND NOT json_valid(value)',
    },
    jsonCheck('former_addresses', 'addresses'),
    jsonCheck('staff', 'subjects'),
    jsonCheck('staff', 'types'),
    jsonCheck('staff_notices', 'told'),
    jsonCheck('actions', 'translations'),
    {
      table: 'revisions',
      reason: 'a revision that a submission names is missing',
      sql: `SELECT 1 FROM submissions WHERE latest NOT IN (SELECT id FROM revisions)
        OR accepted NOT IN (SELECT id FROM revisions)`,
    },
    {
      table: 'dois',
      reason: 'it lacks a DOI that a record shows',
      sql: `SELECT 1 FROM records WHERE local AND doi IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM dois WHERE key = records.key AND doi = records.doi)`,
    },
    jsonCheck('facets', 'facet_values'),
    jsonCheck('facets', 'uncached'),
    {
      table: 'facets',
      reason: 'a row does not hold lists of values',
      sql: `SELECT 1 FROM facets WHERE facet_values NOT GLOB '[[][[]*' OR uncached NOT GLOB '[[]*'
        OR EXISTS (SELECT 1 FROM json_each(facet_values) WHERE type != 'array')`,
    },
    {
      table: 'facets',
      reason: 'a packed row has the wrong length',
      sql: `SELECT 1 FROM facets WHERE length(packed) < ${AT.hashes} OR (length(packed) - ${AT.hashes}) % 8`,
    },
    {
      table: 'facets',
      reason: 'its rows do not match the listed records',
      sql: `SELECT 1 FROM facets LEFT JOIN records ON id = record
          WHERE id IS NULL OR (hidden != 0) != (facet_values IS NULL)
        UNION ALL SELECT 1 FROM records
          WHERE ${unless(PENDING.search)} AND NOT hidden AND id NOT IN (SELECT record FROM facets)`,
    },
    {
      table: 'words',
      reason: 'its entries do not match the listed records',
      sql: `SELECT 1 WHERE ${unless(PENDING.search)}
        AND (SELECT count(*) FROM words_docsize) != (SELECT count(*) FROM records WHERE NOT hidden)`,
    },
    {
      table: 'work_keys',
      reason: 'its rows do not match the listed records',
      sql: `SELECT 1 FROM work_keys WHERE ${NOT_LISTED} UNION ALL SELECT 1 FROM records
        WHERE ${INDEXED} AND NOT hidden AND id NOT IN (SELECT record FROM work_keys)`,
    },
    {
      table: 'authorships',
      reason: 'it names an author of a record that is not listed',
      sql: `SELECT 1 FROM authorships WHERE ${NOT_LISTED}`,
    },
    {
      table: 'read_totals',
      reason: 'its totals do not match the reads',
      sql: `SELECT 1 FROM (${TOTALS} EXCEPT SELECT * FROM read_totals)
        UNION ALL SELECT 1 FROM (SELECT * FROM read_totals EXCEPT ${TOTALS})`,
    },
    {
      table: 'record_counts',
      reason: 'its counts do not match the records',
      sql: `WITH counts AS MATERIALIZED (${COUNTS})
        SELECT 1 FROM (SELECT * FROM counts EXCEPT SELECT * FROM record_counts)
        UNION ALL SELECT 1 FROM (SELECT * FROM record_counts EXCEPT SELECT * FROM counts)`,
    },
    {
      table: 'files',
      reason: 'it lacks a file that a listed record offers',
      sql: `SELECT 1 FROM records, json_each(item, '$.content.files') AS file
        WHERE ${unless(PENDING.files)}
          AND local AND NOT hidden AND coalesce(item ->> '$.content.embargo', '') = ''
          AND coalesce(file.value ->> 'embargo', '') = ''
          AND NOT EXISTS (SELECT 1 FROM files WHERE record = records.id
            AND sha256 = file.value ->> 'sha256' AND size = file.value ->> 'size')`,
    },
  ],
};
