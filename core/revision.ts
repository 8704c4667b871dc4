import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';

/** A device that is further behind than this keeps its copy as a draft, which loses nothing. */
const MAX_ANCESTORS = 10_000;

export const RevisionSchema = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/, 'Not a revision id'));

export const LineageSchema = v.object({
  revision: RevisionSchema,
  /** Oldest first. */
  ancestors: v.pipe(v.array(RevisionSchema), v.maxLength(MAX_ANCESTORS)),
});

export type Lineage = v.InferOutput<typeof LineageSchema>;

export function newRevision(): string {
  return bytesToHex(randomBytes(8));
}

function history(lineage: Lineage | undefined): string[] {
  return lineage ? [...lineage.ancestors, lineage.revision] : [];
}

export function revise(parent: Lineage | undefined, revision: string = newRevision()): Lineage {
  return { revision, ancestors: history(parent).slice(-MAX_ANCESTORS) };
}

/** For a change that every device makes by itself: equal causes give one revision, not a conflict. */
export function reviseBecause(parent: Lineage, cause: string): Lineage {
  return revise(parent, bytesToHex(sha256(utf8ToBytes(parent.revision + cause))).slice(0, 16));
}

/** `winner`, now also descending from all of `loser`, so that none of the loser can come back. */
export function supersede(winner: Lineage, loser: Lineage | undefined): Lineage {
  const ancestors = new Set([...history(loser), ...winner.ancestors]);
  ancestors.delete(winner.revision);
  return { revision: winner.revision, ancestors: [...ancestors].slice(-MAX_ANCESTORS) };
}

export type Verdict = 'same' | 'newer' | 'stale' | 'conflict';

/**
 * How an offered revision stands to the one that is held. Only `newer` replaces it.
 * Arc and the tab both judge by this, so they agree on the winner without negotiating.
 */
export function judge(held: Lineage, offered: { lineage: Lineage; withdrawn: boolean }): Verdict {
  const { revision, ancestors } = offered.lineage;
  if (revision === held.revision) return 'same';
  if (held.ancestors.includes(revision)) return 'stale';
  return offered.withdrawn || ancestors.includes(held.revision) ? 'newer' : 'conflict';
}
