// How each table of the catalogue is erased. A test fails for a table that is missing here.

/**
 * `record` runs once the record's tombstone is written, with `:key`, `:id`, `:source` and `:identifier`.
 * `archivelet` runs once all its records are erased, with `:source` and `:alias`.
 * `person` runs for each `:text` of `LOOSE_TEXTS` that has its author's name or email address in it.
 * A table with no statement says why it needs none.
 */
type TableErasure = Partial<Record<Scope, string[]>> | { why: string };
export type Scope = 'record' | 'archivelet' | 'person';

const BY_TOMBSTONE = { why: 'Writing the tombstone clears it.' };
const IMPERSONAL = { why: 'It holds nothing of a record or an author.' };
const OF_ERASURE = { why: 'It holds the hashes by which what was erased is refused.' };

const byKey = (table: string): string[] => [`DELETE FROM ${table} WHERE key = :key`];
const byId = (table: string): string[] => [`DELETE FROM ${table} WHERE record = :id`];
const bySource = (table: string): string[] => [`DELETE FROM ${table} WHERE source = :source`];
const aliased = (table: string): string[] => [
  `UPDATE ${table} SET source = :alias WHERE source = :source`,
];

/** Who acted and when stays. A line with no text reads "erased". */
const BLANK_LINES = `UPDATE actions SET text = '', translations = '{}', path = '/admin/erasures',
  next = '/admin/erasures', fields = NULL`;
const under = (path: string): string =>
  `(path = ${path} OR path > ${path} || '#' AND path < ${path} || '$'
    OR path > ${path} || '/' AND path < ${path} || '0')`;

/** Texts that can name an author, and that nothing ties to an archivelet. */
export const LOOSE_TEXTS = `SELECT label FROM invitations
  UNION SELECT text FROM actions WHERE path GLOB '/admin/admission*'`;

/** The statements run in this order. */
export const TABLE_ERASURES: Record<string, TableErasure> = {
  revisions: {
    record: [
      `DELETE FROM revisions WHERE id IN (SELECT latest FROM submissions WHERE key = :key
         UNION SELECT accepted FROM submissions WHERE key = :key)`,
    ],
  },
  submissions: { record: byKey('submissions') },
  restrictions: { record: byKey('restrictions') },
  refusals: { archivelet: bySource('refusals') },
  turned_away: { archivelet: bySource('turned_away') },
  originals: { record: byId('originals') },
  decisions: { record: byKey('decisions') },
  corrections: { record: byKey('corrections') },
  reports: { record: byKey('reports') },
  trusted: { archivelet: bySource('trusted') },
  author_news: { record: byKey('author_news'), archivelet: bySource('author_news') },
  subscriptions: { archivelet: bySource('subscriptions') },
  confirmations: { archivelet: bySource('confirmations') },
  outbox: { archivelet: ['DELETE FROM outbox WHERE owner = :source'] },
  takedown_marks: { record: byKey('takedown_marks') },
  takedowns: { record: byKey('takedowns'), archivelet: bySource('takedowns') },
  blocks: { archivelet: bySource('blocks') },
  quotas: { archivelet: bySource('quotas') },
  // The row has DataCite's description blanked, and a DOI can never be deleted.
  dois: { record: ["UPDATE dois SET reason = '' WHERE key = :key"], archivelet: aliased('dois') },
  // A path is a hash. It goes on leading to the tombstone, so no other record can take it.
  former_addresses: {
    record: [
      'DELETE FROM former_addresses WHERE key = :key AND turn IS NULL',
      "UPDATE former_addresses SET addresses = '[]' WHERE key = :key",
    ],
    archivelet: aliased('former_addresses'),
  },
  address_sources: { archivelet: bySource('address_sources') },
  harvests: {
    record: [
      `UPDATE harvests SET report = json_set(report, '$.skips', json((
         SELECT json_group_array(json(value)) FROM json_each(report, '$.skips')
         WHERE value ->> 'identifier' != :identifier)))
       WHERE source = :source AND instr(report, json_quote(:identifier))`,
    ],
    archivelet: bySource('harvests'),
  },
  actions: {
    record: [`${BLANK_LINES} WHERE ${under("'/admin/records/' || :key")}`],
    archivelet: [`${BLANK_LINES} WHERE ${under("'/admin/archivelets/' || :source")}`],
    person: [`${BLANK_LINES} WHERE path GLOB '/admin/admission*' AND text = :text`],
  },
  invitations: {
    person: ["UPDATE invitations SET label = '' WHERE label = :text"],
  },
  reads: {
    record: ['DELETE FROM reads WHERE source = :source AND record = :id'],
    archivelet: bySource('reads'),
  },
  usage: { record: byId('usage') },
  read_totals: { record: byId('read_totals') },
  // A repository's identifier may spell a title.
  records: {
    record: ["UPDATE records SET identifier = '' WHERE id = :id AND NOT local"],
    archivelet: aliased('records'),
  },
  sources: { archivelet: ['DELETE FROM sources WHERE id = :source'] },
  record_counts: { why: 'A trigger has its rows follow the records to the alias.' },
  files: BY_TOMBSTONE,
  words: BY_TOMBSTONE,
  facets: BY_TOMBSTONE,
  work_keys: BY_TOMBSTONE,
  authorships: BY_TOMBSTONE,
  copies: { why: '`Eraser` deletes its rows by the hashes of the files.' },
  texts: { why: 'A text goes with the last copy of its file.' },
  facts: IMPERSONAL,
  repositories: IMPERSONAL,
  former_profiles: IMPERSONAL,
  sessions: IMPERSONAL,
  staff: IMPERSONAL,
  staff_notices: { why: 'Of what its digests have told, it holds short hashes only.' },
  erasures: OF_ERASURE,
  erased_marks: OF_ERASURE,
  erased_files: OF_ERASURE,
  erased_archivelets: OF_ERASURE,
  erasure_steps: IMPERSONAL,
};

export function statementsFor(scope: Scope): string[] {
  return Object.values(TABLE_ERASURES).flatMap((each) =>
    'why' in each ? [] : (each[scope] ?? []),
  );
}
