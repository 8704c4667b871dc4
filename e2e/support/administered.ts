import { Administrator } from './administrator.ts';
import { Community } from './community.ts';

/** A community with its administrator signed in, for the length of one Vitest test. */
export async function administered(...given: Parameters<typeof Community.start>) {
  const community = await Community.start(...given);
  return { community, admin: await Administrator.signIn(community) };
}
