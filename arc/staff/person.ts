import type { Item } from '../../core/record.ts';
import type { DocumentType } from '../../core/vocabulary.ts';
import { facetKey } from '../search/facets/values.ts';

export type Role = 'reviewer' | 'administrator';

/** One of the community's staff. */
export interface Person {
  id: string;
  name: string;
  /** Empty if they get no mail. */
  email: string;
  role: Role;
  /** A reviewer's records have one of these subjects and one of these types. Empty allows all. */
  subjects: string[];
  types: DocumentType[];
  /** Of their mail: a key of `CATALOGUES`. */
  language: string;
}

/** Whoever has the server's secret. Pages name them in the reader's language. */
export const OPERATOR: Person = {
  id: 'operator',
  name: '',
  email: '',
  role: 'administrator',
  subjects: [],
  types: [],
  language: 'en',
};

export function hasRole({ role }: Person, needed: Role): boolean {
  return role === 'administrator' || needed === 'reviewer';
}

/** Whether there are records that they may not see. */
export function isLimited({ role, subjects, types }: Person): boolean {
  return role === 'reviewer' && subjects.length + types.length > 0;
}

/** A `ModeratedRecord` is one. */
export interface Reviewable {
  accepted: Item | undefined;
  submission: { latest: { item: Item } } | undefined;
}

/**
 * The accepted revision and the pending one must both be theirs: a record's page shows both, and a
 * decision replaces one with the other. A record with no description left is no limited reviewer's.
 */
export function mayReview(person: Person, record: Reviewable | undefined): boolean {
  if (!isLimited(person)) return true;
  const own = new Set(person.subjects.map((subject) => facetKey('subject', subject)));
  const descriptions = [record?.accepted, record?.submission?.latest.item].flatMap((item) =>
    item?.withdrawn === false ? [item.content.metadata] : [],
  );
  return (
    descriptions.length > 0 &&
    descriptions.every(
      ({ type, subjects }) =>
        (person.types.length === 0 || person.types.some((each) => each === type)) &&
        (own.size === 0 || subjects.some((subject) => own.has(facetKey('subject', subject)))),
    )
  );
}
