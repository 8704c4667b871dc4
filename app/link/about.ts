import * as v from 'valibot';
import { ABOUT_PATH } from '../../core/addresses.ts';
import { isWebUrl } from '../../core/identifiers.ts';
import { AboutSchema } from '../../core/tunnel/rules.ts';
import type { Store } from '../store/store.ts';

const AddressSchema = v.object({ publicUrl: v.pipe(v.string(), v.check(isWebUrl)) });

/** What the relay says of its community, unchecked. With no network there is nothing. */
export function fetchAbout(patienceMs: number): Promise<unknown> {
  return fetch(ABOUT_PATH, { cache: 'no-cache', signal: AbortSignal.timeout(patienceMs) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}

/** The community's origin, if the relay names one other than this page's. */
export function otherAddressIn(said: unknown): string | undefined {
  if (!v.is(AddressSchema, said)) return undefined;
  const { origin } = new URL(said.publicUrl);
  return origin === location.origin ? undefined : origin;
}

/** A newer release's profile may be unreadable here. The last one then holds, and Arc judges. */
export async function keepAbout(store: Store, said: unknown): Promise<void> {
  const { success, output: about } = v.safeParse(AboutSchema, said);
  if (success && about.stamp !== store.about?.stamp) {
    await store.write((writer) => writer.putAbout(about));
  }
}
