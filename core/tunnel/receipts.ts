import * as v from 'valibot';
import { isDoi } from '../identifiers.ts';
import { ProblemSchema } from '../profile-problems.ts';
import { RecordIdSchema, Sha256Schema } from '../record.ts';
import { UpgradedItemSchema } from '../record-upgrade.ts';
import { RevisionSchema } from '../revision.ts';
import { BytesSchema } from './bytes.ts';

export const MAX_IDS = 500;

const Ids = v.pipe(v.array(RecordIdSchema), v.maxLength(MAX_IDS));

/** What a logged-in tab may ask Arc about its own archivelet. */
export const QuestionSchema = v.variant('kind', [
  /** Every receipt, a page at a time, in the order of record ids. */
  v.object({ kind: v.literal('all-receipts'), after: v.pipe(v.string(), v.maxLength(100)) }),
  v.object({ kind: v.literal('receipts'), ids: Ids }),
  v.object({ kind: v.literal('items'), ids: Ids }),
  /** Whether its records skip review. */
  v.object({ kind: v.literal('trusted') }),
  v.object({
    kind: v.literal('bytes'),
    sha256: Sha256Schema,
    start: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  }),
]);
export type Question = v.InferOutput<typeof QuestionSchema>;

/** Why a promised copy has not been made. */
export const COPY_FAULTS = [
  'quota',
  'budget',
  'disk',
  'mismatch',
  'missing',
  'unreadable',
] as const;
export type CopyFault = (typeof COPY_FAULTS)[number];

const CopyReceiptSchema = v.object({
  sha256: Sha256Schema,
  /** `held` means verified and flushed to disk; `none`, that no copy is due. */
  state: v.picklist(['held', 'copying', 'none', ...COPY_FAULTS]),
  received: v.number(),
  /** Arc holds it for its author, and readers do not get it yet. */
  closed: v.optional(v.literal(true)),
});
export type CopyReceipt = v.InferOutput<typeof CopyReceiptSchema>;

/** Why the revision that Arc holds is not the one that readers see. */
const ModerationStatusSchema = v.variant('kind', [
  /** It falls short of the community's profile. Its files are not copied. */
  v.object({ kind: v.literal('invalid'), problems: v.array(ProblemSchema) }),
  v.object({ kind: v.literal('review') }),
  v.object({ kind: v.picklist(['rejected', 'taken-down']), reason: v.string() }),
  /**
   * The server was restored, and its journal tells of a later revision, which this one does not
   * descend from, that closed files which this one opens. They stay closed.
   */
  v.object({ kind: v.literal('outdated') }),
]);
export type ModerationStatus = v.InferOutput<typeof ModerationStatusSchema>;

/** The administrator has erased the record for good, or another record with one of its files. */
const ErasureSchema = v.object({ kind: v.picklist(['erased', 'erased-file']) });

/** Whether the administrator allows a record's former addresses, and another record has one first. */
const ADDRESS_STANDINGS = ['waiting', 'allowed', 'taken'] as const;
export type AddressStanding = (typeof ADDRESS_STANDINGS)[number];

export const MAX_PERIODS = 100;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** A month or a year, then its figures in the order of `FIGURES`. */
const UsagePeriodSchema = v.tuple([
  v.pipe(v.string(), v.regex(/^(?:19|20|21)\d\d(?:-0[1-9]|-1[0-2])?$/)),
  Count,
  Count,
  Count,
  Count,
  Count,
]);
export type UsagePeriod = v.InferOutput<typeof UsagePeriodSchema>;

/** A field of the current version that the community's staff have corrected for its readers. */
const CorrectionReceiptSchema = v.object({
  field: v.string(),
  /** The fingerprint of the author's value that it replaces. */
  original: v.string(),
  value: v.union([
    v.string(),
    v.array(v.string()),
    v.array(v.record(v.string(), v.optional(v.string()))),
  ]),
  /** Their name. Empty for the operator. */
  maker: v.pipe(v.string(), v.maxLength(1000)),
  note: v.pipe(v.string(), v.maxLength(1000)),
});
export type CorrectionReceipt = v.InferOutput<typeof CorrectionReceiptSchema>;

/** Arc's word on one record: the revision that it durably holds, and the copy of each open or held file. */
const ReceiptSchema = v.object({
  id: RecordIdSchema,
  revision: RevisionSchema,
  /** The path of the landing page. */
  path: v.pipe(v.string(), v.regex(/^\/records\/[\w-]{1,64}$/)),
  copies: v.array(CopyReceiptSchema),
  reads: v.number(),
  /** Only the periods with some use. Figures that make no sense must not cost the receipt. */
  usage: v.optional(v.fallback(v.pipe(v.array(UsagePeriodSchema), v.maxLength(MAX_PERIODS)), [])),
  /** Whether readers can see the record, in this revision or an earlier one. */
  listed: v.boolean(),
  hold: v.nullable(v.union([ModerationStatusSchema, ErasureSchema])),
  formerAddresses: v.optional(v.picklist(ADDRESS_STANDINGS)),
  /** For a withdrawn record whose citation Arc has: whether the record's page gives it. */
  citation: v.optional(v.picklist(['hidden', 'shown'])),
  corrections: v.optional(v.pipe(v.array(CorrectionReceiptSchema), v.maxLength(200))),
  /** The DOI that the community has given it, or is about to. */
  doi: v.optional(
    v.object({
      name: v.pipe(v.string(), v.maxLength(100), v.check(isDoi)),
      registered: v.boolean(),
    }),
  ),
});
export type Receipt = v.InferOutput<typeof ReceiptSchema>;

/** A list stops short where it would outgrow a message; the tab then asks for the rest. */
export const ANSWERS = {
  'all-receipts': v.array(ReceiptSchema),
  receipts: v.array(ReceiptSchema),
  items: v.array(UpgradedItemSchema),
  trusted: v.boolean(),
  /** Null if Arc holds no copy of that file for this archivelet. */
  bytes: v.nullable(BytesSchema),
};

export type Answer<K extends Question['kind']> = v.InferOutput<(typeof ANSWERS)[K]>;
export type AskArc = <Q extends Question>(question: Q) => Promise<Answer<Q['kind']>>;
