import { archiveletBaseUrl } from '../../core/addresses.ts';
import { DEFAULT_PROFILE, mappedOwnFields } from '../../core/community.ts';
import { aliasOf } from '../../core/storage/erasure.ts';
import type { OwnField } from '../../core/formats/format.ts';
import { kepler } from '../../core/formats/kepler.ts';
import { oaiDc } from '../../core/formats/oai-dc.ts';
import { openaire } from '../../core/formats/openaire.ts';
import type { OaiSet, Repository, Selection, StampedItem } from '../../core/oai/repository.ts';
import { publishedItem, tombstone } from '../../core/record.ts';
import { formatTime, MAX_STANDSTILL, type Seconds } from '../../core/time.ts';
import { filePath, recordPath } from '../catalogue/keys.ts';
import type { PublicRecord } from '../catalogue/record.ts';
import type { RecordRange } from '../catalogue/records.ts';
import { asUri } from '../catalogue/works.ts';
import type { RelayRules } from '../community/relay-rules.ts';
import type { Stores } from '../assembly/stores.ts';

/** With the record's key after it, so an identifier outlives a change of address. */
const IDENTIFIER_PREFIX = 'urn:x-kepler:';
const SOURCE_SET = 'source:';

const FIXED_SETS: OaiSet[] = [
  { setSpec: 'local', setName: "This community's own papers" },
  { setSpec: 'openaire', setName: 'OpenAIRE' },
  { setSpec: 'source', setName: 'By source' },
];

/** OpenAIRE has other repositories' records from those repositories, so its set is ours alone. */
const LOCAL_SETS = ['local', 'openaire'];

export interface OaiDeps extends Stores {
  publicUrl: string;
  relayRules: RelayRules;
}

/** What is the same for every record of one response. */
interface Shared {
  floor: Seconds;
  ownFields: OwnField[];
}

function membersOf({ erasures }: OaiDeps, set: string | undefined): RecordRange['only'] {
  if (set === undefined || set === 'source') return undefined;
  if (LOCAL_SETS.includes(set)) return { local: 1 };
  if (!set.startsWith(SOURCE_SET)) return { type: set };
  // Whoever harvested an erased archivelet's set must still learn of the deletions.
  const source = set.slice(SOURCE_SET.length);
  return { source: erasures.hasArchivelet(source) ? aliasOf(source) : source };
}

/** The catalogue, as the one provider needs it. */
export function catalogueRepository(deps: OaiDeps): Repository {
  const { records, originals, sources, directory, repositories, community, datestamps, publicUrl } =
    deps;

  /** A record below the floor counts as changed at the floor. */
  function rangeOf({ from = 0, until = Number.MAX_SAFE_INTEGER, set }: Selection): RecordRange {
    const [floor, meant] = [datestamps.floor(), datestamps.meant(from)];
    return {
      from: meant <= floor ? 0 : meant,
      until: until < floor ? -1 : until,
      only: membersOf(deps, set),
    };
  }

  const sharedNow = (): Shared => ({
    floor: datestamps.floor(),
    ownFields: mappedOwnFields(community.profile),
  });

  function stamped(
    record: PublicRecord,
    { floor, ownFields }: Shared,
    baseUrl: string | null | undefined,
  ): StampedItem {
    const { id, key, source, local, lineage, datestamp } = record;
    const original = record.hidden ? undefined : originals.of(record);
    const arrival = local && !record.hidden ? deps.submissions.arrivalOf(key) : undefined;
    // What arrived under a clock that was ahead has had its datestamp taken back since.
    const timely = arrival && arrival.received <= datestamp + MAX_STANDSTILL ? arrival : undefined;
    const harvestDate = formatTime(timely?.received ?? datestamp);
    const origin = {
      baseUrl: baseUrl ?? archiveletBaseUrl(publicUrl, source),
      identifier: asUri(record.identifier),
      datestamp: original?.datestamp ?? timely?.datestamp ?? harvestDate,
      metadataNamespace: (local ? kepler : oaiDc).namespace,
      harvestDate,
      // The landing page is added to every record.
      altered: true,
    };
    const identifier = IDENTIFIER_PREFIX + key;
    return {
      // OAI-PMH has one word, "deleted", for every reason that a record is hidden.
      item: record.hidden
        ? tombstone(identifier, lineage, record.type)
        : publishedItem(identifier, lineage, record.content),
      datestamp: Math.max(datestamp, floor),
      aggregated: {
        order: datestamp < floor ? `${id} ${datestamp}` : String(id),
        sets: [...(local ? LOCAL_SETS : []), SOURCE_SET + source],
        pageUrl: publicUrl + recordPath(key),
        fileUrl: ({ name }) => publicUrl + filePath(key, name),
        provenance: [origin, ...(original?.provenance ?? [])],
        dublinCore: original?.dublinCore,
        ownFields,
        deposited: record.added,
        doi: record.doi,
      },
    };
  }

  return {
    formats: [openaire],
    describe: async () => ({
      name:
        community.profile.name === DEFAULT_PROFILE.name
          ? `Kepler at ${new URL(publicUrl).host}`
          : community.profile.name,
      adminEmail: deps.relayRules.contact,
      earliestDatestamp: records.earliestDatestamp(),
      friends: repositories.all().map(({ baseUrl }) => baseUrl),
    }),
    async item(id) {
      const record =
        id.startsWith(IDENTIFIER_PREFIX) && records.byKey(id.slice(IDENTIFIER_PREFIX.length));
      return record
        ? stamped(record, sharedNow(), sources.find(record.source)?.baseUrl)
        : undefined;
    },
    async items(selection, after, limit) {
      const [id = 0, datestamp] = after?.id.split(' ').map((part) => Number(part) || 0) ?? [];
      const place = after && { id, datestamp: datestamp ?? after.datestamp };
      const baseUrls = new Map(repositories.all().map((each) => [each.id, each.baseUrl]));
      const shared = sharedNow();
      return records
        .inRange(rangeOf(selection), place, limit)
        .map((record) => stamped(record, shared, baseUrls.get(record.source)));
    },
    count: (selection) => records.countInRange(rangeOf(selection)),
    sets: async (after, limit) =>
      [
        ...FIXED_SETS.filter(({ setSpec }) => setSpec > after),
        ...directory
          .sourceIds(after.slice(SOURCE_SET.length), limit)
          .map((id) => ({ setSpec: SOURCE_SET + id, setName: sources.findPublic(id)?.name ?? id })),
      ].slice(0, limit),
  };
}
