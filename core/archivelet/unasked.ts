// A field that is filled in for one community is not sent to another that does not ask for it.
import { type Profile, RULED_FIELDS, shownOwnFields } from '../community.ts';
import { isBlank, type Metadata } from '../metadata/metadata.ts';
import { type Content, type Item, versionsOf } from '../record.ts';
import { same } from '../metadata/canonical.ts';
import { withVersions } from './embargo.ts';
import { blankValue, type FieldKey, type Value, valueAt, withValue } from './field-change.ts';

/** For each version, oldest first, the values that a community is not sent. */
export type Unsent = [FieldKey, Value][][];

/** The filled fields that a profile hides, and the own fields that are not its own. */
export function unaskedIn(metadata: Metadata, profile: Profile): FieldKey[] {
  const needs = { ...profile.fields, ...profile.fieldsByType?.[metadata.type] };
  const own = shownOwnFields(profile);
  const keys = [
    ...RULED_FIELDS.flatMap((field) =>
      field !== 'files' && needs[field] === 'hidden' ? [field] : [],
    ),
    ...Object.keys(metadata.extra ?? {})
      .filter((id) => !own.includes(id))
      .toSorted()
      .map((id): FieldKey => `extra.${id}`),
  ];
  return keys.filter((key) => !isBlank(valueAt(metadata, key)));
}

/**
 * A value that the community already `has` is still sent. It tells nothing new, and leaving it out
 * would change the digest and so send the record back to review.
 */
export function unsentOf(content: Content, profile: Profile, has: Item | undefined): Unsent {
  const known = has?.withdrawn === false ? versionsOf(has.content) : [];
  return versionsOf(content).map(({ metadata }) =>
    unaskedIn(metadata, profile)
      .map((key): [FieldKey, Value] => [key, valueAt(metadata, key)])
      .filter(([key, value]) => !known.some((each) => same(valueAt(each.metadata, key), value))),
  );
}

export function keysOf(unsent: Unsent): FieldKey[] {
  return [...new Set(unsent.flat().map(([key]) => key))];
}

export function withUnsent(content: Content, unsent: Unsent): Content {
  return withVersions(content, (version, index) => ({
    ...version,
    metadata: (unsent[index] ?? []).reduce(
      (all, [key, value]) => withValue(all, key, value),
      version.metadata,
    ),
  }));
}

export function withoutUnsent(content: Content, unsent: Unsent): Content {
  const blanks: Unsent = unsent.map((values) => values.map(([key]) => [key, blankValue(key)]));
  return withUnsent(content, blanks);
}

/** A community's description of a record, with the author's values for what it does not ask for. */
export function withUnasked(theirs: Metadata, own: Metadata, profile: Profile): Metadata {
  return unaskedIn(own, profile)
    .filter((key) => isBlank(valueAt(theirs, key)))
    .reduce((all, key) => withValue(all, key, valueAt(own, key)), theirs);
}
