import { archiveletBaseUrl } from '../../core/addresses.ts';
import { DEFAULT_PROFILE } from '../../core/community.ts';
import { kepler } from '../../core/formats/kepler.ts';
import { oaiDc } from '../../core/formats/oai-dc.ts';
import type { OaiSet, Repository, Selection, StampedItem } from '../../core/oai/repository.ts';
import { formatTime } from '../../core/time.ts';
import type { Entry } from '../catalogue/catalogue.ts';
import type { Holdings } from '../catalogue/holdings.ts';
import { filePath, recordPath } from '../catalogue/keys.ts';
import { asUri } from '../harvest/outside-record.ts';

/** With the record's key after it, so an identifier outlives a change of address. */
const IDENTIFIER_PREFIX = 'urn:x-kepler:';
const SOURCE_SET = 'source:';

const FIXED_SETS: OaiSet[] = [
  { setSpec: 'local', setName: "This community's own papers" },
  { setSpec: 'source', setName: 'By source' },
];

export interface OaiParts extends Holdings {
  publicUrl: string;
  adminEmail: string | undefined;
}

function conditionFor(set: string | undefined): string {
  if (set === undefined || set === 'source') return 'TRUE';
  if (set === 'local') return 'local';
  return set.startsWith(SOURCE_SET)
    ? `source = substr(:set, ${SOURCE_SET.length + 1})`
    : 'type = :set';
}

function bounds({
  from = 0,
  until = Number.MAX_SAFE_INTEGER,
  set = '',
}: Selection): Required<Selection> {
  return { from, until, set };
}

/** The catalogue, as the one provider needs it. */
export function catalogueRepository(parts: OaiParts): Repository {
  const { database, catalogue, sources, repositories, community, publicUrl } = parts;

  function stamped(entry: Entry, baseUrl = sources.find(entry.source)?.baseUrl): StampedItem {
    const { id, key, source, local, datestamp, item } = entry;
    const original = local ? undefined : catalogue.originalOf(entry);
    const harvestDate = formatTime(datestamp);
    const origin = {
      baseUrl: baseUrl ?? archiveletBaseUrl(publicUrl, source),
      identifier: asUri(item.id),
      datestamp: original?.datestamp ?? harvestDate,
      metadataNamespace: (local ? kepler : oaiDc).namespace,
      harvestDate,
      // The landing page is added to every record.
      altered: true,
    };
    return {
      item: { ...item, id: IDENTIFIER_PREFIX + key },
      datestamp,
      aggregated: {
        order: String(id),
        sets: [...(local ? ['local'] : []), SOURCE_SET + source],
        pageUrl: publicUrl + recordPath(key),
        fileUrl: ({ name }) => publicUrl + filePath(key, name),
        provenance: [origin, ...(original?.provenance ?? [])],
        dublinCore: original?.dublinCore,
      },
    };
  }

  return {
    describe: async () => ({
      name:
        community.profile.name === DEFAULT_PROFILE.name
          ? `Kepler at ${new URL(publicUrl).host}`
          : community.profile.name,
      // The protocol demands an address, and this domain is reserved for ones that are not real.
      adminEmail: parts.adminEmail ?? (community.profile.contact || 'not-set@kepler.invalid'),
      earliestDatestamp: database.number('SELECT min(datestamp) FROM records'),
      friends: repositories.all().map(({ baseUrl }) => baseUrl),
    }),
    async item(id) {
      const entry =
        id.startsWith(IDENTIFIER_PREFIX) && catalogue.byKey(id.slice(IDENTIFIER_PREFIX.length));
      return entry ? stamped(entry) : undefined;
    },
    async items(selection, after, limit) {
      const where = `WHERE ${conditionFor(selection.set)} AND datestamp <= :until`;
      const given = bounds(selection);
      // Two queries, since each is then one step down an index however many share a second.
      const rest = after
        ? catalogue.select(`${where} AND datestamp = :at AND id > :id ORDER BY id LIMIT :limit`, {
            ...given,
            at: after.datestamp,
            id: Number(after.id) || 0,
            limit,
          })
        : [];
      const later = catalogue.select(
        `${where} AND datestamp >= :from ORDER BY datestamp, id LIMIT :limit`,
        {
          ...given,
          ...(after && { from: after.datestamp + 1 }),
          limit: limit - rest.length,
        },
      );
      const baseUrls = new Map(repositories.all().map(({ id, baseUrl }) => [id, baseUrl]));
      return [...rest, ...later].map((entry) => stamped(entry, baseUrls.get(entry.source) ?? null));
    },
    count: async (selection) =>
      database.number(
        `SELECT count(*) FROM records
         WHERE ${conditionFor(selection.set)} AND datestamp BETWEEN :from AND :until`,
        bounds(selection),
      ),
    sets: async (after, limit) =>
      [
        ...FIXED_SETS.filter(({ setSpec }) => setSpec > after),
        ...database.all<OaiSet>(
          `SELECT :prefix || id AS setSpec, iif(id IN (SELECT source FROM blocks), id, name) AS setName
           FROM sources
           WHERE id > :after AND EXISTS (SELECT 1 FROM records WHERE source = sources.id)
           ORDER BY id LIMIT :limit`,
          { prefix: SOURCE_SET, after: after.slice(SOURCE_SET.length), limit },
        ),
      ].slice(0, limit),
  };
}
