// What an author did on several devices, and what follows from it. It knows nothing of revisions:
// only which acts each act had heard of.

export type Kind = 'write' | 'embargo' | 'lift' | 'withdraw' | 'republish' | 'place' | 'remove';

export interface Act {
  kind: Kind;
  /** The field that was written, or the community that the paper was placed in or removed from. */
  what?: string;
  /** Unique, so that it can be found wherever it ends up. */
  value?: string;
  heardOf: Set<Act>;
}

/** The acts on one paper that a device, a backup or a community has heard of. */
export type Known = Set<Act>;

function ofKind(known: Known, ...kinds: Kind[]) {
  return [...known].filter(({ kind }) => kinds.includes(kind));
}

/** A withdrawal holds until someone who has heard of it publishes again. */
export function isWithdrawn(known: Known) {
  const again = ofKind(known, 'republish');
  return ofKind(known, 'withdraw').some((act) => !again.some(({ heardOf }) => heardOf.has(act)));
}

/** Two removals that knew nothing of each other may have left it in no community, which withdraws it. */
export function mayBeWithdrawn(known: Known) {
  const removals = ofKind(known, 'remove');
  return removals.some((a) =>
    removals.some((b) => a.what !== b.what && !a.heardOf.has(b) && !b.heardOf.has(a)),
  );
}

/** An embargo holds unless someone who had heard of it lifted it, or a withdrawal set it aside. */
export function mustBeClosed(known: Known) {
  return ofKind(known, 'embargo').some(
    (act) =>
      !ofKind(known, 'lift').some(({ heardOf }) => heardOf.has(act)) &&
      ofKind(known, 'withdraw').every((withdrawal) => act.heardOf.has(withdrawal)),
  );
}

export function mayBeClosed(known: Known) {
  return ofKind(known, 'embargo').length > 0;
}

export function wasPlacedIn(known: Known, community: string) {
  return ofKind(known, 'place').some(({ what }) => what === community);
}

/** The values that nobody has knowingly written over. */
export function standing(known: Known) {
  const writes = ofKind(known, 'write');
  return writes.filter(
    (act) => !writes.some(({ what, heardOf }) => what === act.what && heardOf.has(act)),
  );
}

/** Fields that only one line of edits has touched, in a paper that was never withdrawn. */
export function undisputed(known: Known) {
  if (ofKind(known, 'withdraw').length > 0) return [];
  const writes = ofKind(known, 'write');
  return standing(known).filter((last) => {
    const line = writes.filter(({ what }) => what === last.what);
    return line.every((a) => line.every((b) => a === b || a.heardOf.has(b) || b.heardOf.has(a)));
  });
}
