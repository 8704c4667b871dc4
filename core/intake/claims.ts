// The second step of matching: which work each file belongs to, new or in the library.
import type { Clues } from '../archivelet/imports.ts';
import type { FileEntry } from '../record.ts';
import { cluesOf, fileKeys, fitOf, joinClues, stemsOf, WEIGHTS } from './clues.ts';
import type { AddedFile, Held } from './inputs.ts';
import { Lookup } from './likeness.ts';
import { MOST_COMPARED, restrictionOf, type Work } from './works.ts';

export interface Claim {
  entry: FileEntry;
  clues: Clues;
  /** The work that has the file now. */
  holder?: Work;
  /** Present if the file is among those that are being added. */
  added?: AddedFile;
  /** Whether matching put it where it is, or has yet to. The author's own choices stand. */
  movable: boolean;
  /** How well it fits the works that it fits best. */
  fit: number;
  /** Its work, if only one fits best. */
  work?: Work;
  /** The works that it may belong to, where that cannot be told. */
  rivals: Work[];
}

type Candidate = Omit<Claim, 'fit' | 'rivals'>;

export function isNamed({ fit }: Claim): boolean {
  return fit >= WEIGHTS.name;
}

function heldFile(holder: Work, { imported, version }: Held, entry: FileEntry): Candidate {
  const known = imported?.files[entry.sha256];
  const stated = cluesOf(entry.name, version.metadata);
  // What the author has corrected in a record made from this file is true of the file.
  const clues = known && holder.signatures.length === 0 ? joinClues(known, stated) : known;
  return { entry, holder, clues: clues ?? stated, movable: known !== undefined };
}

function candidatesOf(works: Work[], files: AddedFile[]): Candidate[] {
  const held = works.flatMap((work) => {
    const { held: its } = work;
    return its && !its.replaced ? its.version.files.map((file) => heldFile(work, its, file)) : [];
  });
  const byHash = new Map(held.toReversed().map((file) => [file.entry.sha256, file]));
  const fresh: Candidate[] = [];
  for (const added of files) {
    const clues = cluesOf(added.entry.name, added.stated);
    const known = byHash.get(added.entry.sha256);
    if (known) Object.assign(known, { added, clues: joinClues(known.clues, clues) });
    else fresh.push({ entry: added.entry, clues, added, movable: true });
  }
  return [...held, ...fresh];
}

/** A record that the author described and gave files is complete, unless an entry says more. */
function takesFiles({ held, entries }: Work): boolean {
  if (!held || entries.length > 0 || held.imported?.entries.length) return true;
  return held.version.files.length === 0 && held.standing !== 'withdrawn';
}

function claimOf(file: Candidate, lookup: Lookup<Work>): Claim {
  const { clues, holder, movable } = file;
  const stems = stemsOf(clues);
  const keys = fileKeys({ ...clues, titles: [...clues.titles, ...stems] });
  const found = lookup.find(keys, MOST_COMPARED).filter(({ apart }) => !(apart && holder));
  const fits = [...new Set([...found, ...(holder ? [holder] : [])])].map((work) => {
    const fit = Math.max(0, ...work.signatures.map((entry) => fitOf(clues, stems, entry)));
    // Between equals, an entry that the user has set apart comes first, and a withdrawn one last.
    const lean = work.apart ? 0.5 : work.held?.standing === 'withdrawn' ? -0.5 : 0;
    return { work, fit, rank: fit && fit + lean };
  });
  const top = Math.max(0, ...fits.map(({ rank }) => rank));
  const best = fits.filter(({ rank }) => rank === top && rank >= (movable ? 1 : WEIGHTS.name - 1));
  const works = best.map(({ work }) => work);
  const work = works.length === 1 ? works[0] : works.find((each) => each === holder);
  const rivals = works.filter((each) => each !== work);
  return { ...file, fit: best[0]?.fit ?? 0, work, rivals };
}

/** An entry that names "main.pdf" means one file. Of several so named, a name alone proves nothing. */
function settleNamesakes(work: Work, claims: Claim[]): void {
  const rank = ({ fit, holder, added }: Claim): number =>
    fit * 4 + (holder === work ? 2 : 0) + (added ? 1 : 0);
  const [first] = claims.toSorted((a, b) => rank(b) - rank(a));
  if (!first) return;
  const others = claims.filter(({ entry }) => entry.sha256 !== first.entry.sha256);
  const isTie = others.some((claim) => rank(claim) === rank(first));
  for (const claim of isTie ? claims : others) {
    if (claim.holder === work || claim.fit >= WEIGHTS.name + WEIGHTS.stem) continue;
    const mayBelong = rank(claim) === rank(first) || (!claim.holder && first.holder === work);
    Object.assign(claim, { work: undefined, rivals: mayBelong ? [work] : [] });
  }
}

function lookupOf(works: Work[]): Lookup<Work> {
  const lookup = new Lookup<Work>();
  // The strictest come first, so that a file with very many rivals is closed like any of them.
  const takers = works.filter(takesFiles).map((work) => ({ work, day: restrictionOf(work) }));
  for (const { work } of takers.sort((a, b) => Number(a.day < b.day) - Number(a.day > b.day))) {
    for (const entry of work.signatures) {
      lookup.add(fileKeys({ ...entry, titles: [entry.title] }), work);
    }
  }
  return lookup;
}

/**
 * One claim for each file that only an earlier version has, or that a draft replaces. Such a file never
 * moves, but a restricted entry closes it. `added` are those of them that are being added again.
 */
export function formerClaimsOf(works: Work[], added: AddedFile[]): Claim[] {
  if (!works.some((work) => work.entries.length > 0 && restrictionOf(work))) return [];
  const candidates = works.flatMap((work) => {
    const { held } = work;
    if (!held) return [];
    const isFormer = ({ sha256 }: FileEntry): boolean =>
      !held.version.files.some((file) => file.sha256 === sha256);
    return held.versions.flatMap((version) =>
      version.files.filter(isFormer).map((entry) => heldFile(work, { ...held, version }, entry)),
    );
  });
  if (candidates.length === 0) return [];
  const lookup = lookupOf(works);
  return candidates.map((file) => {
    const again = added.find(({ entry }) => entry.sha256 === file.entry.sha256);
    const clues = again
      ? joinClues(file.clues, cluesOf(again.entry.name, again.stated))
      : file.clues;
    return claimOf({ ...file, clues }, lookup);
  });
}

/** One claim for each file of the library and each new one. */
export function claimsOf(works: Work[], files: AddedFile[]): Claim[] {
  const lookup = lookupOf(works);
  const claims = candidatesOf(works, files).map((file) => claimOf(file, lookup));
  const named = new Map<Work, Claim[]>();
  for (const claim of claims) {
    if (!claim.work || !isNamed(claim)) continue;
    if (!named.get(claim.work)?.push(claim)) named.set(claim.work, [claim]);
  }
  for (const [work, all] of named) {
    if (all.length === 1) continue;
    for (const name of new Set(all.flatMap(({ clues }) => clues.names))) {
      settleNamesakes(
        work,
        all.filter((claim) => claim.work && claim.clues.names.includes(name)),
      );
    }
  }
  return claims;
}
