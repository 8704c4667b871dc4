import * as v from 'valibot';
import { ABOUT_PATH } from '../addresses.ts';
import { isWebUrl } from '../identifiers.ts';
import { tombstone } from '../record.ts';
import { AboutSchema } from '../tunnel/rules.ts';
import { project } from './library.ts';
import { followAddress } from './memberships.ts';
import { isPending } from './moderation.ts';
import type { Store } from './store.ts';
import type { Writer } from './writer.ts';

const AddressSchema = v.object({ publicUrl: v.pipe(v.string(), v.check(isWebUrl)) });

/** What a relay says of its community, unchecked. With no network there is nothing. */
export function fetchAbout(origin: string, patienceMs: number): Promise<unknown> {
  return fetch(origin + ABOUT_PATH, { cache: 'no-cache', signal: AbortSignal.timeout(patienceMs) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}

/** The community's origin, if its relay names one other than `asked`. */
export function otherAddressIn(said: unknown, asked: string): string | undefined {
  if (!v.is(AddressSchema, said)) return undefined;
  const { origin } = new URL(said.publicUrl);
  return origin === asked ? undefined : origin;
}

/** What is still on its way there was made by another profile, or by none. */
function followProfile(store: Store, writer: Writer, origin: string): void {
  const { id: community = '' } = writer.memberships.find((each) => each.origin === origin) ?? {};
  const isFirst = !store.aboutAt(origin);
  for (const [id, publication] of store.publicationsIn(community)) {
    const { item, type, foreign, unsent } = publication;
    const record = writer.get('records', id);
    if (!record || foreign || item.withdrawn || !isPending(store, record, community)) continue;
    // The profile is fetched before anything is served, so the community has none of these values.
    const unseen = { ...publication, item: tombstone(id, item.lineage, type) };
    if (isFirst) project(writer, record, new Map([[community, unseen]]));
    else if (unsent) project(writer, record);
  }
}

/** A newer release's profile may be unreadable here. The last one then holds, and Arc judges. */
export async function keepAbout(store: Store, origin: string, said: unknown): Promise<void> {
  const { success, output: about } = v.safeParse(AboutSchema, said);
  if (!success || about.stamp === store.aboutAt(origin)?.stamp) return;
  await store.write((writer) => {
    writer.put('communities', { ...writer.get('communities', origin), id: origin, about });
    if (origin === store.origin && store.believesOrigin) followAddress(writer, origin);
    followProfile(store, writer, origin);
  });
}
