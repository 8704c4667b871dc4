import * as v from 'valibot';
import type { ByteRange } from '../http/file-response.ts';
import { ArchiveletIdSchema, type Contact, ContactSchema, KeySchema } from '../identity.ts';
import type { Disclosure } from '../oai/relayed.ts';
import { Sha256Schema } from '../record.ts';
import type { Seconds } from '../time.ts';
import { BytesSchema } from './bytes.ts';
import type { Question } from './receipts.ts';

/** The wire protocol between a tab and the relay; docs/tunnel.md describes it. */
export const PROTOCOL = 2;

/** Well below Socket.IO's 1 MB message limit, which ends the connection when passed. */
export const CHUNK_BYTES = 256 * 1024;
/** A body up to this size comes with the reply to `open`, which saves a round trip. */
export const INLINE_BYTES = 16 * 1024;
/** Relay and Arc keep the list in memory. A file past its end looks readable until it is asked for. */
export const MAX_MISSING = 500;
/** A relay that was down through several changes of key knows only an early one. */
export const MAX_PREVIOUS_KEYS = 4;
export const MAX_OAI_BYTES = 32 * 1024 ** 2;

export type RefusalCode =
  | 'malformed'
  | 'protocol'
  | 'origin'
  | 'signature'
  | 'taken'
  | 'unauthenticated'
  | 'unreachable'
  | 'unavailable'
  | 'no-arc'
  /** A new archivelet needs an invitation, and gave none that is valid. */
  | 'invitation'
  /** It is registered, and waits for the administrator's approval. */
  | 'waiting'
  /** The message is the administrator's reason. */
  | 'blocked'
  /** A link for a new key is used up or out of date. */
  | 'rebind'
  /** A device on standby found another one serving. */
  | 'served'
  /** The message names the limit. */
  | 'limit';

export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

export type Reply<T> = { ok: true; value: T } | { ok: false; code: RefusalCode; message: string };
export type Acknowledge<T> = (reply: Reply<T>) => void;

export const LoginSchema = v.object({
  id: ArchiveletIdSchema,
  publicKey: KeySchema,
  origin: v.pipe(v.string(), v.maxLength(300)),
  signature: v.pipe(v.string(), v.maxLength(100)),
  contact: ContactSchema,
  /** Without this the registry keeps the contact it has, so a stale device undoes no change. */
  contactChanged: v.boolean(),
  /** A random name for the browser that holds this copy of the archivelet. */
  device: v.pipe(v.string(), v.maxLength(64)),
  /** From an invitation link. Only a first login needs it. */
  invitation: v.optional(v.pipe(v.string(), v.maxLength(100))),
  /** The device gives way to any other that is connected, and does not replace it. */
  standby: v.optional(v.boolean()),
  /** From the administrator's one-time link, which binds this key to a known id. */
  rebind: v.optional(v.pipe(v.string(), v.maxLength(100))),
  /** Earlier keys, each with its signature over `publicKey` as its successor. */
  previous: v.optional(
    v.pipe(
      v.array(v.object({ publicKey: KeySchema, signature: v.pipe(v.string(), v.maxLength(100)) })),
      v.maxLength(MAX_PREVIOUS_KEYS),
    ),
  ),
});
export type Login = v.InferOutput<typeof LoginSchema>;

export interface Welcome {
  /** The last day whose embargoes may end. It lags while the relay doubts its clock. */
  today: string;
  contact: Contact;
  /** Changes when the `About` does, which a tab then fetches again. */
  about: string;
}

export const AnnouncementSchema = v.object({
  /** Changes whenever the published records do. Arc harvests when it has not seen this one. */
  state: v.pipe(v.string(), v.nonEmpty(), v.maxLength(64)),
  /** Published files whose bytes this device does not have. */
  missing: v.pipe(v.array(Sha256Schema), v.maxLength(MAX_MISSING)),
  /** Whether every record that Arc has yet to confirm meets the profile. It counts while Arc is away. */
  conforms: v.boolean(),
});
export type Announcement = v.InferOutput<typeof AnnouncementSchema>;

export interface AskedFile {
  sha256: string;
  name: string;
  /** Set by the relay where Arc asks for itself, and not for a reader. */
  forArc?: boolean;
}

/** Typed, never a path, so that a relay cannot make the page fetch anything else. */
export type TunnelRequest =
  | { kind: 'oai'; query: string; baseUrl: string; now: Seconds; disclosure: Disclosure }
  | ({ kind: 'file'; range: ByteRange } & AskedFile)
  | ({ kind: 'size' } & AskedFile);

export const OpenedSchema = v.variant('status', [
  v.object({
    status: v.literal('ok'),
    /** The length of the body or, for a `size` request, of the file. */
    length: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
    /** The whole body if it is small, else empty. */
    chunk: BytesSchema,
  }),
  v.object({ status: v.picklist(['not-found', 'failed']) }),
]);
export type Opened = v.InferOutput<typeof OpenedSchema>;

export interface TabToRelay {
  login: (login: Login, acknowledge: Acknowledge<Welcome>) => void;
  /** The first one takes the archivelet online, once a request through the tunnel has succeeded. */
  announce: (announcement: Announcement, acknowledge: Acknowledge<null>) => void;
  ask: (question: Question, acknowledge: Acknowledge<unknown>) => void;
}

export interface RelayToTab {
  challenge: (challenge: string) => void;
  open: (exchange: string, request: TunnelRequest, acknowledge: (reply: Opened) => void) => void;
  /** Asks for the next chunk of a body; `null` says that it cannot be given. */
  read: (exchange: string, acknowledge: (chunk: Uint8Array | null) => void) => void;
  cancel: (exchange: string) => void;
  /** A newer connection serves this archivelet now. */
  replaced: () => void;
  /** The new value of the welcome's `today`, so that a tab needs no timer to end an embargo. */
  today: (day: string) => void;
  /** Whether Arc is connected to the relay: sent during login, then at each change. */
  arc: (connected: boolean) => void;
  /** The new value of the welcome's `about`. */
  about: (stamp: string) => void;
  'receipts-changed': (ids: string[]) => void;
}
