import type { FormerAddress } from '../former-addresses.ts';
import type { Identity } from '../identity.ts';
import type { Content, Item, Version } from '../record.ts';
import type { Seconds } from '../time.ts';
import type { Receipt } from '../tunnel/receipts.ts';
import type { About } from '../tunnel/rules.ts';
import type { Caching, DocumentType } from '../vocabulary.ts';
import type { FieldKey } from './field-change.ts';
import type { Imported } from './imports.ts';

/** A revision as its author made it, with the ids of the memberships that it is published under. */
export interface Authored {
  item: Item;
  communities: string[];
}

/** An earlier revision, kept so that an edit from another device can be merged with ours. */
export interface MergeBase {
  revision: string;
  content: Content;
  communities: string[];
}

/** A record in the author's library. What each community gets of it is a `Publication`. */
export interface StoredRecord extends Authored {
  id: string;
  /**
   * What a withdrawn record said, in the schema that its tombstone names. It stays private, so
   * that the author can publish it again.
   */
  withdrawnContent: Content | null;
  /** By this device's clock, in milliseconds; good only for sorting the library. */
  updated: number;
  /** Oldest first. They go once every community has confirmed the revision. */
  bases: MergeBase[];
  /** Present where only its one community vouches for this revision, since it has no seal. */
  unproven?: {
    /** Files that it names and that are not served, since the author may never have put them there. */
    withheld: string[];
  };
  /** The embargo days that have ended in all its communities. The revision itself keeps them. */
  ended: string[];
  /** Every file that it names. */
  hashes: string[];
}

/** What the archivelet serves of one record to one community. */
export interface Publication {
  /** See `keyIn`. */
  id: string;
  community: string;
  item: Item;
  /** The library's revision when this was made. */
  from: string;
  /** The community gave this revision, and the author has neither made nor accepted it. */
  foreign?: true;
  /** The filled fields that the community does not ask for, and that `item` therefore lacks. */
  unsent?: FieldKey[];
  /** The embargo days that have ended by this community's clock. */
  ended: string[];
  /** The only files that this community may fetch for this record, the held ones among them. */
  files: string[];
  type: DocumentType;
  datestamp: Seconds;
  /** Present while the datestamp is provisional, until the relay next tells us the time. */
  unstamped?: true;
}

/** What an author can change about a record. */
export interface Choices {
  version: Version;
  /** Null follows the archivelet's setting. */
  caching: Caching | null;
  communities: string[];
}

/** Why a draft should be looked at before it is published. */
export const DOUBTS = [
  'empty',
  'unreadable',
  'creators',
  'date',
  'withdrawn',
  'never-public',
  'restored',
] as const;
export type Doubt = (typeof DOUBTS)[number];
/** Why readers could not see a record in its former repository. Opening its draft does not clear it. */
export type Hidden = Extract<Doubt, 'withdrawn' | 'never-public'>;

export function isHidden(doubt: Doubt): doubt is Hidden {
  return doubt === 'withdrawn' || doubt === 'never-public';
}

export interface Draft extends Choices {
  /** The record schema that `version` is in. */
  schema: number;
  id: string;
  /** The record that publishing makes or changes. */
  recordId: string;
  /** The record, with the number of its versions, when this draft last took over its changes. */
  base: (Choices & { versions: number }) | null;
  /** The paths of the fields that both the draft and the record have changed, differently. */
  clashes: string[];
  /** Whether publishing keeps the current version and adds this one after it. */
  newVersion: boolean;
  /** Whether its embargo also closes the earlier versions that have one of its files. */
  closesEarlier: boolean;
  /** An edit that was published here, and set aside because the record had changed elsewhere. */
  conflict: boolean;
  /** Metadata fields that were filled in for the author and not yet checked. */
  filled: string[];
  doubts?: Doubt[];
  /** Publishing adds these to those that the record has. */
  formerAddresses?: FormerAddress[];
  /**
   * Records made from a file that this draft has taken over, each with its description then, as
   * `canonical` gives it. Publishing the draft withdraws them.
   */
  replaces?: { id: string; description: string }[];
  updated: number;
}

/** What becomes of the papers in a community that the author leaves. */
export type LeavingChoice = 'copies' | 'pointers' | 'withdraw';

/** The archivelet's place in one community. */
export interface Membership {
  /** It stays the same through a new key and a new address. */
  id: string;
  origin: string;
  identity: Identity;
  /** Whether the registry has accepted this identity. Until then its id may still change. */
  registered: boolean;
  contactChanged: boolean;
  /**
   * This library began the membership, so all that the author has published there has its seal.
   * That is not so in one from release 0.1.0, or after a link for a new key.
   */
  sealed?: true;
  /** Set by a recovery key or a backup, until Arc has handed back whatever this device lacks. */
  behind?: 'recovering' | 'restored';
  /** Its records skip review, as Arc last said. */
  trusted?: boolean;
  /** The keys before `identity`'s, latest first, until the relay has taken the new one. */
  previous?: Identity[];
  /** The membership that the author is moving to from this one. */
  movingTo?: string;
  /** The author leaves, in this way, as soon as the community has confirmed what is pending. */
  leaving?: LeavingChoice;
  /** Present if the community has refused this key, or had no records when it was recovered. */
  keyOutcome?: 'refused' | 'empty';
  /** The author has left. It is kept so that an older backup does not join again. */
  left?: true;
}

/** What is known of the community at an origin, perhaps before the author has joined it. */
export interface Community {
  /** Its origin. */
  id: string;
  /** What its relay last said, so that its profile holds with no network. */
  about?: About;
  /** An invitation link's token, until a login has succeeded. */
  invitation?: string;
}

/** The OAI-PMH endpoint of one membership. */
export interface EndpointState {
  id: string;
  /** Changes with every change that Arc should harvest. */
  state: string;
  /** The latest `responseDate` sent. */
  clock: Seconds;
  /** How the clock was last set back. */
  setBack?: { from: Seconds; to: Seconds };
}

export interface Settings {
  id: 'settings';
  caching: Caching;
  /** The first seals the author's revisions. A seal made with any of them is the author's. */
  secrets: string[];
  /** Fingerprints of the secrets that a server which the author has left may have seen. */
  retired?: string[];
  /** A move has replaced the keys, and the author has yet to save the new recovery key. */
  rekeyed?: true;
  /** This device's own name, which no backup or recovery key carries to another. */
  device?: string;
  /** The ids of the communities' corrections that the author has declined on this device. */
  declinedCorrections?: string[];
  recoveryKeySaved: boolean;
  /** The Go offline switch. */
  offline: boolean;
  /** The administrator's link for a new key, with that key, until the relay has ruled on it. */
  rebind?: { token: string; identity: Identity };
}

export const DEFAULT_SETTINGS: Settings = {
  id: 'settings',
  caching: 'copy',
  secrets: [],
  recoveryKeySaved: false,
  offline: false,
};

/** The kind of row in each table. Every row has its key in `id`. */
export interface Rows {
  settings: Settings;
  memberships: Membership;
  communities: Community;
  endpoints: EndpointState;
  records: StoredRecord;
  drafts: Draft;
  imports: Imported;
  publications: Publication;
  receipts: { id: string; community: string; receipt: Receipt };
}

export type Table = keyof Rows;

export const TABLES = [
  'settings',
  'memberships',
  'communities',
  'endpoints',
  'records',
  'drafts',
  'imports',
  'publications',
  'receipts',
] as const satisfies Table[];

/** The key of a publication or a receipt. */
export function keyIn(community: string, recordId: string): string {
  return `${community} ${recordId}`;
}

export function partsOfKey(key: string): [community: string, recordId: string] {
  const space = key.indexOf(' ');
  return [key.slice(0, space), key.slice(space + 1)];
}
