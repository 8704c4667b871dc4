import * as v from 'valibot';
import { QUOTA_PATH } from '../../core/addresses.ts';
import { nearestCaching } from '../../core/archivelet/standard.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { Membership } from '../../core/archivelet/tables.ts';
import { embargoOn, type FileEntry, type Version, versionsOf } from '../../core/record.ts';
import { formatSize } from '../../core/text/size.ts';
import type { Caching } from '../../core/vocabulary.ts';
import { adminPageOf, counted } from './wording.ts';

const PATIENCE_MS = 8000;
const AnswerSchema = v.object({ quota: v.number() });

type Copy = Pick<FileEntry, 'sha256' | 'size'>;

/** What a new or changed entry asks of its communities. */
export interface Demand {
  record: string;
  communities: string[];
  caching?: Caching;
  /** If they are copied at all. */
  copies: Copy[];
}

/** The files that a community promises to copy. Popular ones only fill what room is left. */
export function copiesOf(versions: Version[], caching: Caching): Copy[] {
  return (caching === 'copy' ? versions : []).flatMap((version) =>
    version.files.flatMap((file) =>
      file.heldBy || !embargoOn(file, version) ? { sha256: file.sha256, size: file.size } : [],
    ),
  );
}

/** Undefined if it does not say. A copy that finds no room is then reported when it fails. */
async function quotaIn({ origin, identity }: Membership): Promise<number | undefined> {
  const query = new URLSearchParams({ archivelet: identity.id }).toString();
  const said = await fetch(`${origin}${QUOTA_PATH}?${query}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => response.json())
    .catch(() => undefined);
  return v.is(AnswerSchema, said) ? said.quota : undefined;
}

function bytesOf(copies: Copy[]): number {
  const sizes = new Map(copies.map(({ sha256, size }) => [sha256, size]));
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** So that a quota of exactly the size that is printed is enough. */
function roundedUp(bytes: number): string {
  const unit = 1024 ** Math.floor(Math.log2(bytes) / 10);
  return formatSize((Math.ceil((10 * bytes) / unit) * unit) / 10);
}

async function shortageIn(store: Store, member: Membership, demands: Demand[]): Promise<string> {
  const { id, origin } = member;
  const publications = store.publicationsIn(id);
  const copies = new Map<string, Copy[]>();
  for (const [record, { item }] of publications)
    if (!item.withdrawn)
      copies.set(record, copiesOf(versionsOf(item.content), item.content.caching));
  const before = bytesOf([...copies.values()].flat());
  const usual = nearestCaching(store.profileOf(id), store.settings.caching);
  let added = 0;
  for (const demand of demands) {
    const goes = demand.communities.includes(id);
    copies.set(demand.record, goes && (demand.caching ?? usual) === 'copy' ? demand.copies : []);
    if (goes && !publications.has(demand.record)) added++;
  }
  const [bytes, records] = [bytesOf([...copies.values()].flat()), publications.size + added];
  const { maxRecords } = store.profileOf(id);
  const quota = (bytes > before ? await quotaIn(member) : undefined) ?? Infinity;
  const needs = [
    bytes > quota &&
      `The files need ${roundedUp(bytes)}, and this archivelet's quota is ${formatSize(quota)}. Ask the administrator to raise it to ${roundedUp(bytes)} or more ${adminPageOf(member)}.`,
    added > 0 &&
      records > maxRecords &&
      `That makes ${counted(records, 'record')}, and the limit for one archivelet is ${maxRecords.toLocaleString('en')}. Ask the administrator to raise "Records in an archivelet" at ${origin}/admin/profile.`,
  ].filter(Boolean);
  if (needs.length > 0 && added > 0) needs.push('Until then no new record is sent there.');
  return needs.join(' ');
}

/** By membership: what to ask of the administrator, where these demands do not fit. */
export async function shortagesOf(store: Store, demands: Demand[]): Promise<Map<string, string>> {
  const asked = new Set(demands.flatMap(({ communities }) => communities));
  const answers = await Promise.all(
    store.memberships
      .filter(({ id }) => asked.has(id))
      .map(async (member) => [member.id, await shortageIn(store, member, demands)] as const),
  );
  return new Map(answers.filter(([, shortage]) => shortage));
}
