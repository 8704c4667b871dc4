import { bytesToHex } from '@noble/hashes/utils.js';
import type { Item } from '../record.ts';
import { annexOf, hasAnnex, withoutAnnex } from './annex.ts';
import { canonical } from '../metadata/canonical.ts';
import { derive } from './derive.ts';
import { embargoesOf, withDays } from './embargo.ts';
import type { Authored } from './tables.ts';
import { withUnsent } from './unasked.ts';

// A seal proves to the author's other devices that a revision is the author's own. No server can
// check or make one. Its parts are: a version, the revision, how many ancestors that had, its
// communities, its embargoes as PLACE_DAY, and an HMAC. With them, what a community holds can be
// traced back to the revision, also after that community's clock has ended an embargo.
const SEAL = /^1\.([\da-f]{16})\.(\d+)\.([\da-f~]*)\.([\d_~-]*)\.[\da-f]{32}$/;

/** Every device that has the first key arrives at the same secret, also one from release 0.1.0. */
export function secretFrom(privateKey: string): string {
  return bytesToHex(derive(privateKey, 'kepler-secret-1'));
}

function codeOf({ item, communities }: Authored, secret: string): string {
  const { schema: _schema, seal: _seal, lineage, ...rest } = item;
  const sealed = canonical([rest, lineage.revision, lineage.ancestors, communities]);
  return bytesToHex(derive(secret, `kepler-seal-1 ${sealed}`)).slice(0, 32);
}

export function seal(authored: Authored, secret: string): Item & { seal: string } {
  const { item, communities } = authored;
  const days = embargoesOf(item.withdrawn ? null : item.content).flatMap((day, index) =>
    day ? [`${index}_${day}`] : [],
  );
  const { revision, ancestors } = item.lineage;
  const parts = [1, revision, ancestors.length, communities.join('~'), days.join('~')];
  return { ...item, seal: [...parts, codeOf(authored, secret)].join('.') };
}

/** The author's revision behind what a community holds, if one of `secrets` has sealed it. */
export function unseal(held: Item, secrets: string[]): Authored | undefined {
  const bare = withoutAnnex(held.seal ?? '');
  const [, revision, count, names = '', days = ''] = SEAL.exec(bare) ?? [];
  const annex = annexOf(held.seal, secrets);
  if (!revision || (hasAnnex(held.seal) && !annex)) return undefined;
  const lineage = { revision, ancestors: held.lineage.ancestors.slice(0, Number(count)) };
  const embargoes = new Map(days.split('~').map((entry) => entry.split('_') as [string, string]));
  const item: Item = held.withdrawn
    ? { ...held, lineage }
    : {
        ...held,
        lineage,
        seal: bare,
        content: withDays(
          annex?.unsent ? withUnsent(held.content, annex.unsent) : held.content,
          (place) => embargoes.get(String(place)) ?? '',
        ),
      };
  const authored = { item, communities: names.split('~').filter(Boolean) };
  // The whole seal is compared, since it goes on to other communities as it came.
  return secrets.some((secret) => seal(authored, secret).seal === bare) ? authored : undefined;
}
