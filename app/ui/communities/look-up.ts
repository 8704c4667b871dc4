import { msg, str } from '@lit/localize';
import * as v from 'valibot';
import { fetchAbout, otherAddressIn } from '../../../core/archivelet/about.ts';
import { communityAddressIn } from '../../../core/archivelet/community-address.ts';
import { type About, AboutSchema } from '../../../core/tunnel/rules.ts';
import { hostOf } from '../wording/community-names.ts';

const PATIENCE_MS = 10_000;

export interface Found {
  origin: string;
  about: About;
  invitation: string | undefined;
}

/** Resolves to the community at an origin, or at the address that it names, or else to why not. */
export async function lookUp(asked: string, invitation?: string): Promise<Found | string> {
  let [origin, said] = [asked, await fetchAbout(asked, PATIENCE_MS)];
  const named = communityAddressIn(otherAddressIn(said, asked) ?? '')?.origin;
  if (named) [origin, said] = [named, await fetchAbout(named, PATIENCE_MS)];
  const host = hostOf(origin);
  if (said === undefined) {
    return msg(
      str`No community answers at ${host}. Check the address and your connection. Its server may also be down, or run an older Kepler.`,
    );
  }
  const { success, output: about } = v.safeParse(AboutSchema, said);
  if (success && about.publicUrl === origin) return { origin, about, invitation };
  return msg(str`The server at ${host} is no community that this release of Kepler can join.`);
}

/** What a community asks of a new author. */
export function describeTerms({ admission, review }: About, invited: boolean): string[] {
  const terms = {
    open: msg('Anyone may join.'),
    approval: msg('The administrator approves each new author.'),
    invitation: msg('Joining takes an invitation link from the administrator.'),
  };
  return [
    invited ? msg('You have an invitation.') : terms[admission],
    ...(review ? [msg('The administrator reviews each record before readers see it.')] : []),
    msg(
      'A community that you join learns your name and email address, and only the papers that you publish in it.',
    ),
  ];
}
