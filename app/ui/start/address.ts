import * as v from 'valibot';
import { ABOUT_PATH } from '../../../core/addresses.ts';
import { isWebUrl } from '../../../core/identifiers.ts';

const PATIENCE_MS = 4000;
const AboutSchema = v.object({ publicUrl: v.pipe(v.string(), v.check(isWebUrl)) });

/** The community's origin, if the relay names one other than this page's. */
export async function findOtherAddress(): Promise<string | undefined> {
  try {
    const response = await fetch(ABOUT_PATH, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const { origin } = new URL(v.parse(AboutSchema, await response.json()).publicUrl);
    return origin === location.origin ? undefined : origin;
  } catch {
    // The app works with no network, and the relay refuses a wrong origin at login anyway.
    return undefined;
  }
}
