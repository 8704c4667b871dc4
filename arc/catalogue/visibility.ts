// The one answer to "who may see this record and its files, and which bytes must Arc keep?".
// `Catalogue` stores what it returns, and every way out reads only that.
import { withOwnEmbargoes, withVersions } from '../../core/archivelet/embargo.ts';
import { publicContent } from '../../core/public-content.ts';
import {
  type Content,
  embargoOn,
  type FileEntry,
  type Item,
  sentFiles,
  type Tombstone,
  type Version,
  versionsOf,
  withoutSeal,
} from '../../core/record.ts';
import type { ModerationStatus } from '../../core/tunnel/receipts.ts';
import type { Caching } from '../../core/vocabulary.ts';
import type { Citation } from './citation.ts';
import { type Correction, withCorrections } from './correction.ts';
import { heldUntil, withHeldOpened } from './opening.ts';
import {
  accessOf,
  descendsFrom,
  entrustedIn,
  type FileAccess,
  REMOVED,
  restricted,
  type Restriction,
  stricter,
} from './restriction.ts';

export type Hidden = 'withdrawn' | 'taken-down' | 'blocked' | 'erased';

/** A record's revisions and the decisions on them. */
export interface RecordState {
  latest: Item;
  /** The latest revision that passed validation and review. A withdrawal always passes. */
  accepted: Item | undefined;
  /** Why the latest revision is held back, if it is. */
  status?: ModerationStatus;
  restriction?: Restriction;
  /** What readers last saw of a record that is withdrawn. */
  citation?: Citation;
  corrections?: Correction[];
  /** The DOI that the community has registered for it. */
  doi?: string;
  takenDown: boolean;
  blocked: boolean;
  erased?: boolean;
  /** The hashes of its files that were erased with another record. */
  erasedFiles?: string[];
  /** The last day whose held files are open. Without it, none opens. */
  today?: string;
}

/** A file whose copy Arc keeps, unless `caching` is `link`. */
export interface Claim extends FileEntry {
  caching: Caching;
  /** Whether readers may have it. */
  listed: boolean;
  /** Whether the author's latest revision still offers it. */
  inTab: boolean;
  /** Only for a file that the community holds for its author: its day, or empty once it is open. */
  heldUntil?: string;
}

export interface Visibility {
  /** What readers get, or would get but for `hidden`. Without it, they never learn of the record. */
  item: Item | undefined;
  hidden: Hidden | undefined;
  /** Set if the page of a withdrawn record gives its citation. */
  citation: Citation | undefined;
  /** The registered DOI, unless a takedown or a block hides that too. */
  doi?: string;
  claims: Claim[];
}

/** Embargoes and the copy setting need no decision, so they follow the author's latest word. */
function withLatestAccess(
  accepted: Content,
  { latest, status, restriction }: RecordState,
): Content {
  if (latest.withdrawn || latest.content === accepted) return accepted;
  const named = accessOf(latest.content);
  const following = <T extends Version>(version: T, index: number): T => ({
    ...withOwnEmbargoes(
      version,
      ({ sha256, embargo = '' }) => embargo && (named[sha256] ?? embargo),
    ),
    embargo: restriction?.embargoes?.[index] ?? version.embargo,
  });
  // The profile may forbid the very mode that an invalid revision asks for.
  const forbidden =
    status?.kind === 'invalid' && status.problems.some(({ path }) => path === 'caching');
  const { caching } = latest.content;
  return {
    ...following(accepted, accepted.earlier.length),
    earlier: accepted.earlier.map(following),
    caching: forbidden ? stricter(caching, accepted.caching) : caching,
  };
}

/** After a restore, the journal knows of each file's access better than the latest revision here. */
function journalledDays({ latest, restriction }: RecordState): FileAccess | undefined {
  const isBehind = restriction && !descendsFrom(latest.lineage, restriction.revision);
  return isBehind ? restriction.closed : undefined;
}

function claimsOf(state: RecordState, shown: Content | undefined, listed: boolean): Claim[] {
  const { latest, accepted, status, restriction, today = '' } = state;
  if (latest.withdrawn) return [];
  const inTab = new Set(sentFiles(latest).map(({ sha256 }) => sha256));
  const entrusted = new Set(restriction ? restriction.entrusted : entrustedIn(latest.content));
  /** For the open files of some content, and for the held ones. */
  const claims = (content: Content, mode: Caching, forReaders: boolean): Claim[] =>
    versionsOf(content).flatMap((version) =>
      version.files.flatMap((file): Claim[] => {
        const day = embargoOn(file, version);
        const isHeld = mode !== 'link' && entrusted.has(file.sha256);
        if ((day && !isHeld) || state.erasedFiles?.includes(file.sha256)) return [];
        // A copy that the tab cannot send again, or whose author may be gone, is never evicted.
        const isKept = isHeld || (mode === 'popular' && !inTab.has(file.sha256));
        return [
          {
            ...file,
            listed: forReaders && !day,
            inTab: inTab.has(file.sha256),
            caching: isKept ? 'copy' : mode,
            ...(isHeld && { heldUntil: heldUntil(file, day, today, journalledDays(state)) }),
          },
        ];
      }),
    );
  const removed = (mode: Caching): Claim[] =>
    (accepted?.withdrawn === false ? claims(accepted.content, mode, false) : []).filter(
      ({ sha256 }) => restriction?.closed[sha256] === REMOVED,
    );
  const waits = latest !== accepted && status?.kind !== 'invalid';
  const { caching } = latest.content;
  return [
    ...(shown ? [...claims(shown, shown.caching, listed), ...removed(shown.caching)] : []),
    ...(waits
      ? claims(latest.content, stricter(caching, restriction?.caching ?? caching), false)
      : []),
  ];
}

function withoutPointer({ movedTo: _movedTo, ...item }: Tombstone): Tombstone {
  return item;
}

function withoutErased(content: Content, { erasedFiles = [] }: RecordState): Content {
  if (erasedFiles.length === 0) return content;
  return withVersions(content, (version) => ({
    ...version,
    files: version.files.filter(({ sha256 }) => !erasedFiles.includes(sha256)),
  }));
}

function hiddenBy({ accepted, takenDown, blocked, erased }: RecordState): Hidden | undefined {
  if (erased) return 'erased';
  if (takenDown) return 'taken-down';
  if (accepted?.withdrawn) return 'withdrawn';
  return blocked ? 'blocked' : undefined;
}

/** `ownFields` are the ids of the community's own fields that readers may see. */
export function visibilityOf(state: RecordState, ownFields: readonly string[]): Visibility {
  const { restriction, citation, doi, blocked } = state;
  const accepted = state.accepted && withoutSeal(state.accepted);
  const hidden = hiddenBy(state);
  if (!accepted || accepted.withdrawn) {
    // A DOI must lead to a page that tells what it was, whatever the author chose.
    const cited = (accepted?.cited || doi) && hidden === 'withdrawn' && !blocked;
    const claims = claimsOf(state, undefined, false);
    // Only a record that readers have seen may point elsewhere, and only while nothing is against it.
    const points = citation && hidden === 'withdrawn' && !blocked;
    const item = accepted?.movedTo && !points ? withoutPointer(accepted) : accepted;
    return {
      item,
      hidden,
      citation: cited ? citation : undefined,
      ...(cited && doi && { doi }),
      claims,
    };
  }
  const authored = withoutErased(
    restricted(withLatestAccess(accepted.content, state), restriction),
    state,
  );
  const { lineage, content: current } = withCorrections(
    { ...accepted, content: authored },
    state.corrections ?? [],
  );
  const opened = withHeldOpened(current, state.today ?? '', journalledDays(state));
  const content = publicContent(opened, ownFields);
  const item = content === accepted.content ? accepted : { ...accepted, lineage, content };
  return {
    item,
    hidden,
    citation: undefined,
    ...(!hidden && doi && { doi }),
    claims: claimsOf(state, content, !hidden),
  };
}
