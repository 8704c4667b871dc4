import { later } from '../archivelet/embargo.ts';
import { type FileEntry, NO_END } from '../record.ts';
import { attachedTo, hiddenOf } from './arrivals.ts';
import { claimsOf, formerClaimsOf } from './claims.ts';
import { type Closing, closingsIn, type Restrictions } from './closing.ts';
import { type AddedFile, type Inputs, NO_DECISIONS } from './inputs.ts';
import { isDispensable, type Move, movesOf } from './moves.ts';
import { type Changes, type Outcome, outcomeOf } from './outcome.ts';
import { hasRemoved, isFromFile, restrictionOf, type Work, worksOf } from './works.ts';

/** What an import would do to the library. */
export interface Plan {
  /** One for each work that an entry describes, or that gains or loses a file. */
  outcomes: Outcome[];
  /** Files that belong to no entry, and become records of their own. */
  loose: Move[];
  /** Files of the library that fit several works, and stay where they are. */
  unsure: Move[];
  /** New files of a withdrawn record, which are left out. */
  withheld: Move[];
  /** Files that the author has removed from their record since an import, which are left out. */
  removed: { entry: FileEntry; isMovable: boolean }[];
  /** Added files that the library has already, and that stay where they are. */
  known: AddedFile[];
  restrictions: Restrictions;
  closings: Closing[];
}

/** A record made from a file alone is that file's own record already. */
function isOnItsOwn({ holder, to }: Move): boolean {
  const held = holder?.held;
  const isAlone = held?.version.files.length === 1 && holder?.entries.length === 0;
  return to === 'own' && held !== undefined && isAlone && isFromFile(held);
}

/**
 * Matches entries and files with each other and with the library. The library's own files take part
 * as the new ones do, and its records as the entries do, which is why the order does not matter.
 */
export function match(inputs: Inputs): Plan {
  const { entries, library, decisions = NO_DECISIONS, today = '' } = inputs;
  const current = (day: string, work?: Work): string =>
    day === NO_END || (day > today && !work?.held?.record?.ended.includes(day)) ? day : '';
  // A file of an earlier version is not offered again.
  const former = new Set(library.flatMap((held) => held.record?.hashes ?? []));
  for (const { version } of library) for (const { sha256 } of version.files) former.delete(sha256);
  const files = inputs.files.filter(({ entry }) => !former.has(entry.sha256));
  const known = inputs.files.filter(({ entry }) => former.has(entry.sha256));

  const works = worksOf(entries, library, decisions.apart);
  const formerClaims = formerClaimsOf(works, known);
  const moves = movesOf(works, claimsOf(works, files), decisions);
  const changes = new Map<Work, Changes>();
  const removed: Plan['removed'] = [];
  const stillWanted = (work: Work, entry: FileEntry, isMovable = false): boolean => {
    if (!hasRemoved(work, entry.sha256)) return true;
    removed.push({ entry, isMovable });
    return false;
  };
  const changesOf = (work: Work): Changes => {
    const its = changes.get(work) ?? {
      placed: [],
      attached: attachedTo(work, (day) => current(day, work)).filter((file) =>
        stillWanted(work, file),
      ),
      lost: [],
      replaces: [],
      embargo: current(restrictionOf(work), work),
      keepsDescription: decisions.kept.has(work.held?.id ?? ''),
    };
    changes.set(work, its);
    return its;
  };
  const restrictions = new Map<string, string>();
  const restrict = (hash: string, day: string): void => {
    if (day) restrictions.set(hash, later(restrictions.get(hash) ?? '', day));
  };
  for (const work of works) if (work.entries.length > 0) changesOf(work);

  const plan: Plan = {
    outcomes: [],
    loose: [],
    unsure: [],
    withheld: [],
    removed,
    known,
    restrictions,
    closings: [],
  };
  const placed = new Set(moves.flatMap(({ to, entry }) => (to ? entry.sha256 : [])));
  for (const move of moves) {
    const { to, holder, entry, added } = move;
    const work = typeof to === 'object' ? to : undefined;
    const stays = holder !== undefined && (!to || to === holder || isOnItsOwn(move));
    // A file that only comes again says nothing new, and must not undo the author's opening of it.
    const isClaimed = [move.work, ...move.rivals].some((w) => w !== holder && w?.entries.length);
    if (!stays || isClaimed) restrict(entry.sha256, current(move.embargo, work ?? holder));
    if (stays) {
      if (to) changesOf(holder).placed.push(move);
      if (added && !(to === holder && holder.entries.length > 0)) known.push(added);
      if (!to && !move.work && move.rivals.length > 0) plan.unsure.push(move);
      continue;
    }
    if (work && !holder && !move.chosen && !stillWanted(work, entry, true)) continue;
    const held = holder?.held;
    if (work && held && holder.entries.length === 0 && isDispensable(held)) {
      changesOf(work).replaces.push(held);
    } else if (holder) changesOf(holder).lost.push(move);
    if (work?.held?.standing === 'withdrawn') plan.withheld.push(move);
    else if (work) changesOf(work).placed.push(move);
    else if (to || !placed.has(entry.sha256)) {
      if (!plan.loose.some((other) => other.entry.sha256 === entry.sha256)) plan.loose.push(move);
    } else if (added) known.push(added);
  }

  for (const { entry, holder, work, rivals } of formerClaims) {
    for (const other of [...rivals, ...(work ? [work] : [])]) {
      if (other === holder || other.entries.length === 0) continue;
      restrict(entry.sha256, current(restrictionOf(other), holder));
    }
  }
  for (const [work, { attached, embargo }] of changes) {
    // A hidden record is often a double of a public one, whose file must stay open.
    if (hiddenOf(work)) continue;
    for (const file of attached) restrict(file.sha256, later(embargo, file.embargo ?? ''));
  }
  for (const [{ held, entries: its }, { embargo, lost }] of changes) {
    if (!held || !embargo || its.every((entry) => !entry.embargo)) continue;
    for (const { sha256 } of [held.version, ...held.versions].flatMap((each) => each.files)) {
      if (!lost.some(({ entry }) => entry.sha256 === sha256)) restrict(sha256, embargo);
    }
  }
  plan.outcomes = [...changes].map(([work, its]) => outcomeOf(work, its, restrictions));
  plan.closings = closingsIn(library, restrictions);
  return plan;
}
