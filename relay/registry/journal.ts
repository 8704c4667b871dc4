import { isDeepStrictEqual } from 'node:util';
import {
  DEFAULT_PROFILE,
  NO_CONTACT,
  shownOwnFields,
  withOnlyOwnFields,
} from '../../core/community.ts';
import { aliasOf, isBlanked } from '../../core/storage/erasure.ts';
import { LOST_REASON } from '../../core/tunnel/rules.ts';
import type { IssuedRules, Registration } from './store.ts';

type KeyEvent = { type: 'key' } & Omit<Registration, 'name' | 'email' | 'device'>;

interface RulesEvent extends Pick<IssuedRules, 'issued' | 'review' | 'admission' | 'invitations'> {
  type: 'rules';
  ownFields: string[];
  /** The ids that each list has gained and lost. */
  blocked: [gained: string[], lost: string[]];
  restricted: [gained: string[], lost: string[]];
  /** The aliases and hashes that have been erased since. */
  erased?: [archivelets: string[], files: string[]];
}

/** Every change of who may log in or be reached. Each holds ids and hashes, never text. */
export type RegistryEvent = KeyEvent | RulesEvent;

/** Undefined if only the contact or the device has changed. */
export function keyEvent(
  before: Registration | undefined,
  after: Registration,
): KeyEvent | undefined {
  const access = ({
    publicKey,
    keySerial,
    admitted,
    rebind,
  }: Registration): Omit<KeyEvent, 'type' | 'id' | 'version' | 'registered'> => ({
    publicKey,
    keySerial,
    admitted,
    rebind,
  });
  if (before && isDeepStrictEqual(access(before), access(after))) return undefined;
  const { id, version, registered } = after;
  return { type: 'key', id, version, registered, ...access(after) };
}

/** An author who joined after the backup keeps their id, and gives their contact again at login. */
export function withKeyEvent(
  known: Registration | undefined,
  { type: _type, ...event }: KeyEvent,
): Registration {
  return { name: event.id, email: '', device: null, ...known, ...event };
}

function difference(before: string[], after: string[]): [string[], string[]] {
  const [was, is] = [new Set(before), new Set(after)];
  return [after.filter((id) => !was.has(id)), before.filter((id) => !is.has(id))];
}

/** Undefined if nothing has changed but text. */
export function rulesEvent(
  before: IssuedRules | undefined,
  after: IssuedRules,
): RulesEvent | undefined {
  const ids = (rules: IssuedRules | undefined): string[] => rules?.blocked.map(([id]) => id) ?? [];
  const settings = ({
    review,
    admission,
    invitations,
    profile,
  }: IssuedRules): Pick<RulesEvent, 'review' | 'admission' | 'invitations' | 'ownFields'> => ({
    review,
    admission,
    invitations,
    ownFields: shownOwnFields(profile),
  });
  const blocked = difference(ids(before), ids(after));
  const restricted = difference(before?.restricted ?? [], after.restricted);
  const [archivelets] = difference(before?.erasedArchivelets ?? [], after.erasedArchivelets ?? []);
  const [files] = difference(before?.erasedFiles ?? [], after.erasedFiles ?? []);
  const same = before && isDeepStrictEqual(settings(before), settings(after));
  if (same && [blocked, restricted, archivelets, files].flat(2).length === 0) return undefined;
  return {
    type: 'rules',
    issued: after.issued,
    ...settings(after),
    blocked,
    restricted,
    ...(archivelets.length + files.length > 0 && { erased: [archivelets, files] }),
  };
}

export function withRulesEvent(known: IssuedRules | undefined, event: RulesEvent): IssuedRules {
  const { issued, review, admission, invitations, ownFields } = event;
  const { profile = DEFAULT_PROFILE, contact = NO_CONTACT } = known ?? {};
  const [blocked, restricted] = [new Map(known?.blocked), new Set(known?.restricted)];
  for (const id of event.blocked[0]) blocked.set(id, blocked.get(id) ?? LOST_REASON);
  for (const id of event.blocked[1]) blocked.delete(id);
  for (const id of event.restricted[0]) restricted.add(id);
  for (const id of event.restricted[1]) restricted.delete(id);
  const [archivelets = [], files = []] = event.erased ?? [];
  // A backup's rules still have an id that is blanked in the events.
  const stays = (id: string): boolean =>
    !isBlanked(id) && !(archivelets.length > 0 && archivelets.includes(aliasOf(id)));
  return {
    ...known,
    issued,
    review,
    admission,
    invitations,
    contact,
    profile: withOnlyOwnFields(profile, ownFields),
    blocked: [...blocked].filter(([id]) => stays(id)),
    restricted: [...restricted].filter(stays),
    ...(event.erased && {
      erasedArchivelets: [...new Set([...(known?.erasedArchivelets ?? []), ...archivelets])],
      erasedFiles: [...new Set([...(known?.erasedFiles ?? []), ...files])],
    }),
  };
}
