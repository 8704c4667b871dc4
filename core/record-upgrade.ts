import * as v from 'valibot';
import {
  type Content,
  type Item,
  ItemSchema,
  type PublishedItem,
  RECORD_SCHEMA,
} from './record.ts';
import { UserError } from './user-error.ts';

/** The record is left as it is, since this code would lose whatever it does not know. */
export class NewerRecord extends UserError {
  constructor() {
    super('A newer Kepler wrote this record. Update Kepler to read it.');
  }
}

type Stored = Record<string, unknown>;

/** Step N takes a record from schema N + 1 to N + 2. Released steps never change. */
const STEPS: ((record: Stored) => Stored)[] = [
  // Schema 2 only adds: `schema` itself, a tombstone's `cited` and `movedTo`, a file's `embargo`, and
  // fields that are absent when empty.
  (record) => record,
];

/**
 * The one way in for a record from storage, a backup or the wire. It brings an older schema up to
 * date and throws `NewerRecord` for a newer one. Use it alone only on what Kepler itself stored.
 */
export function upgradeItem(stored: object): Item {
  const { schema = 1 } = stored as { schema?: number };
  if (schema === RECORD_SCHEMA) return stored as Item;
  if (schema > RECORD_SCHEMA) throw new NewerRecord();
  const upgraded = STEPS.slice(schema - 1).reduce((record, step) => step(record), stored as Stored);
  return { ...upgraded, schema: RECORD_SCHEMA } as Item;
}

/** Upgrades content that is kept outside a revision, such as a draft's. */
export function upgradeContent(content: object, schema: number | undefined): Content {
  return (upgradeItem({ schema, withdrawn: false, content }) as PublishedItem).content;
}

/** What must be read before upgrading: the schema version, which release 0.1.0 did not write. */
export const HeadSchema = v.object({
  schema: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
});

/** Upgrades, and then validates. Throws, with the reason, if this is no valid record. */
export function readItem(given: unknown): Item {
  if (!v.is(HeadSchema, given)) throw new Error('schema: Not a schema version');
  const item = upgradeItem(given);
  const [issue] = v.safeParse(ItemSchema, item, { abortEarly: true }).issues ?? [];
  if (issue) throw new Error(`${v.getDotPath(issue) ?? 'record'}: ${issue.message}`);
  // The validator's own output would lack every field that it does not know.
  return item;
}

/** `readItem` as a part of a larger schema. It throws where that does. */
export const UpgradedItemSchema: v.GenericSchema<unknown, Item> = v.pipe(
  v.unknown(),
  v.transform(readItem),
);
