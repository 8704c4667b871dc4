import { base64urlnopad, utf8 } from '@scure/base';
import * as v from 'valibot';
import { OaiError } from './error.ts';

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** All that is needed to go on, so tokens hold no state on our side and never expire. */
const ResumptionSchema = v.object({
  prefix: v.string(),
  selection: v.object({
    from: v.optional(v.number()),
    until: v.optional(v.number()),
    set: v.optional(v.string()),
  }),
  after: v.object({ datestamp: Count, id: v.string() }),
  /** How many items came before. */
  cursor: Count,
  /** The size of the list when it was begun. */
  size: Count,
});

export type Resumption = v.InferOutput<typeof ResumptionSchema>;

export function writeToken(resumption: Resumption): string {
  return base64urlnopad.encode(utf8.decode(JSON.stringify(resumption)));
}

export function badToken(): OaiError {
  return new OaiError('badResumptionToken', 'This repository did not issue that token.');
}

export function readToken(token: string): Resumption {
  try {
    return v.parse(ResumptionSchema, JSON.parse(utf8.encode(base64urlnopad.decode(token))));
  } catch {
    throw badToken();
  }
}
