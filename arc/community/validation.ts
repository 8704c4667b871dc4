import type { Profile } from '../../core/community.ts';
import {
  accessBreaches,
  breachesOf,
  fileProblems,
  type Problem,
} from '../../core/profile-problems.ts';
import { allFiles, type Content, type FileEntry } from '../../core/record.ts';
import type { ModerationStatus } from '../../core/tunnel/receipts.ts';
import type { Decision } from '../catalogue/decisions.ts';
import type { Restriction } from '../catalogue/restriction.ts';

const MAX_PROBLEMS = 50;

export interface Digested {
  digest: string;
  content: Content;
}

/** All that bears on whether a revision is accepted. */
export interface ValidationInput {
  accepted: Digested | undefined;
  /** The revision before it, if that met the profile. */
  validated: Digested | undefined;
  /** On its digest. */
  decision: Decision | undefined;
  restriction: Restriction;
  /** False after a restore, for a revision that the journal knows to have been superseded. */
  current: boolean;
  /** Whether it brings back a file that was taken down. */
  takenDownFile: boolean;
  profile: Profile;
  review: boolean;
}

/** What has passed once is not validated again, so a tighter profile unpublishes nothing. */
function problemsIn({ digest, content }: Digested, circumstances: ValidationInput): Problem[] {
  const { accepted, validated, restriction, profile } = circumstances;
  const passed = [accepted, validated].filter((each) => each?.digest === digest);
  if (passed.length > 0 || restriction.accepted === digest) {
    const before = passed.flatMap((each) => each?.content ?? []);
    return accessBreaches(content, before, profile);
  }
  const keyOf = ({ sha256, name }: FileEntry): string => sha256 + name;
  const known = new Set((accepted ? allFiles(accepted.content) : []).map(keyOf));
  const inEarlierVersions = content.earlier.flatMap(({ files }, version) =>
    files.flatMap((file, index) =>
      known.has(keyOf(file))
        ? []
        : fileProblems(file, `earlier.${version}.files.${index}`, profile),
    ),
  );
  return [...breachesOf(content, profile), ...inEarlierVersions].slice(0, MAX_PROBLEMS);
}

/** Why a revision is held back. Undefined if it is accepted. */
export function statusOf(
  revision: Digested,
  circumstances: ValidationInput,
): ModerationStatus | undefined {
  const { accepted, decision, restriction, current, takenDownFile, review } = circumstances;
  const problems = problemsIn(revision, circumstances);
  if (problems.length > 0) return { kind: 'invalid', problems };
  if (revision.digest === (restriction.accepted ?? accepted?.digest)) return undefined;
  if (decision)
    return decision.approved ? undefined : { kind: 'rejected', reason: decision.reason };
  // The backup's accepted revision stays listed. An edit back to its content is judged like any other.
  if (!current && revision.digest === accepted?.digest) return undefined;
  const needsReview = review || takenDownFile || restriction.held?.includes(revision.digest);
  return needsReview ? { kind: 'review' } : undefined;
}
