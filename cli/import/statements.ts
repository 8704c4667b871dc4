// Whether a source's restriction is news. Only news is applied, so what is lifted by hand stays lifted.
import { later } from '../../core/archivelet/embargo.ts';

/** What each kind of source last said. Of two values the later in the alphabet is the stricter. */
export type Statements = Record<string, string>;

export interface Speaker {
  /** The kind of source, such as an export's format. */
  kind: string;
  /** The record has come up before in this run, so this may be only part of what is said of it. */
  isRepeated?: boolean;
}

/**
 * Notes a statement, a lifting too, and says whether it is stricter than that kind's last. A kind's
 * first is measured against the mildest of the others, or else against `before`.
 */
export function isStricter(
  statements: Statements,
  { kind, isRepeated }: Speaker,
  now: string,
  before: string,
): boolean {
  // A second entry has a statement of its own, or it would be news after the first at every run.
  const own = isRepeated ? `${kind} again` : kind;
  const first = statements[kind] ?? Object.values(statements).toSorted()[0] ?? before;
  const last = later(first, statements[own] ?? '');
  statements[own] = now;
  return now > last;
}
