import type { Doclist } from './doclist.ts';

/** Where some words stand in a row. Record `ids[n]` has the positions from `starts[n]` up to `ends[n]`. */
export interface PhrasePositions {
  ids: number[];
  starts: number[];
  ends: number[];
  positions: Int32Array;
}

function positionsIn(doclist: Doclist): PhrasePositions {
  const positions = new Int32Array(doclist.size);
  const found: PhrasePositions = { ids: [], starts: [], ends: [], positions };
  for (let end = 0; doclist.next();) {
    found.ids.push(doclist.id);
    found.starts.push(end);
    found.ends.push((end = doclist.positions(positions, end)));
  }
  return found;
}

/**
 * It begins with the positions of one term, and keeps those that have each other term at its distance.
 * `lastId` bounds the records that count.
 */
export function phraseOf(
  terms: string[],
  doclistOf: (term: string) => Doclist,
  lastId: number,
): PhrasePositions {
  // A longer word is mostly rarer.
  const [lead = { term: '', place: 0 }, ...others] = terms
    .map((term, place) => ({ term, place }))
    .toSorted((a, b) => b.term.length - a.term.length);
  const found = positionsIn(doclistOf(lead.term));
  const { ids, starts, positions } = found;
  const placeOf = new Int32Array(lastId + 1);
  for (let n = 0; n < ids.length; n++) placeOf[ids[n] ?? 0] = n + 1;
  let left = ids.length;
  for (const { term, place } of others) {
    if (left === 0) break;
    const [doclist, distance, ends] = [doclistOf(term), place - lead.place, starts.slice()];
    const theirs = new Int32Array(doclist.size);
    left = 0;
    while (doclist.next()) {
      const n = (placeOf[doclist.id] ?? 0) - 1;
      if (n < 0) continue;
      const count = doclist.positions(theirs, 0);
      let kept = starts[n] ?? 0;
      for (let at = kept, other = 0; at < (found.ends[n] ?? 0); at++) {
        const wanted = (positions[at] ?? 0) + distance;
        while (other < count && (theirs[other] ?? 0) < wanted) other++;
        if (other < count && theirs[other] === wanted) positions[kept++] = wanted - distance;
      }
      if (kept > (starts[n] ?? 0)) left++;
      ends[n] = kept;
    }
    found.ends = ends;
  }
  return found;
}
