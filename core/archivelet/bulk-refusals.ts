// Why an edit of many drafts and records leaves one of them out.
import { ownNeedOf } from '../community.ts';
import { isBlank, type Metadata } from '../metadata/metadata.ts';
import { type Problem, problemsOf } from '../profile-problems.ts';
import { type Content, firstVersion } from '../record.ts';
import { same } from '../metadata/canonical.ts';
import { correctionsIn } from './corrections.ts';
import { type FieldKey, ownIdOf, tidyValue, valueAt, withValue } from './field-change.ts';
import { problemsIn, targetsOf } from './publishing.ts';
import type { Store } from './store.ts';
import type { Draft, StoredRecord } from './tables.ts';

export type Refusal =
  | { reason: 'problems'; problems: Problem[]; community: string }
  | {
      reason:
        | 'gone'
        | 'withdrawn'
        /** The field has changed again since the edit that is being undone. */
        | 'changed'
        /** The draft and its record disagree on this field, and the author has yet to choose. */
        | 'clash'
        /** The record's draft has another value for this field. */
        | 'draft'
        /** A community shows a change of its own, which a new revision would overrule unseen. */
        | 'foreign'
        /** A reviewer has corrected this field, and an edit of it would bring back what they took out. */
        | 'corrected'
        | 'recovering'
        /** It is an own field that none of its communities asks of this type of work. */
        | 'unasked';
    };

function isUnasked(store: Store, communities: string[], key: FieldKey, to: Metadata): boolean {
  const id = ownIdOf(key);
  if (!id || isBlank(valueAt(to, key))) return false;
  return !communities
    .flatMap((community) => store.profileOf(community).extraFields)
    .some((own) => own.id === id && ownNeedOf(own, to.type) !== 'hidden');
}

/** A draft may be unfinished, so only the new value is judged, and it may be empty. */
export function draftRefusal(
  store: Store,
  draft: Draft,
  key: FieldKey,
  to: Metadata,
): Refusal | undefined {
  const path = `metadata.${key}`;
  if (draft.clashes.includes(path)) return { reason: 'clash' };
  const targets = targetsOf(store, draft);
  if (isUnasked(store, targets, key, to)) return { reason: 'unasked' };
  const faultsOf = (metadata: Metadata, community: string): Problem[] => {
    const tidy = withValue(metadata, key, tidyValue(key, valueAt(metadata, key)));
    return problemsOf(firstVersion(tidy), store.profileOf(community)).filter((problem) =>
      problem.path === path ? problem.kind !== 'required' : problem.path.startsWith(`${path}.`),
    );
  };
  const [community = ''] = targets;
  const problems = problemsIn(targets, (each) => faultsOf(to, each));
  return problems.length > 0 ? { reason: 'problems', problems, community } : undefined;
}

/**
 * No community may have cause to hold back a record that it takes now. One that none of them takes
 * may still be mended a field at a time.
 */
function objection(
  store: Store,
  communities: string[],
  before: Content,
  after: Content,
): Refusal | undefined {
  const verdicts = communities.map((community) => {
    const profile = store.profileOf(community);
    const problems = problemsOf(after, profile);
    const old = problems.length > 0 ? problemsOf(before, profile) : [];
    const fresh = problems.filter((problem) => !old.some((each) => same(each, problem)));
    return { community, problems, fresh, stuck: old.length > 0 && old.length === problems.length };
  });
  const harmed = verdicts.find(({ fresh }) => fresh.length > 0);
  if (harmed) return { reason: 'problems', problems: harmed.fresh, community: harmed.community };
  const [first] = verdicts;
  if (!first || !verdicts.every(({ stuck }) => stuck)) return undefined;
  return { reason: 'problems', problems: first.problems, community: first.community };
}

/** `drafts` are those of the record's drafts that do not get the same edit. */
export function recordRefusal(
  store: Store,
  record: StoredRecord,
  content: Content,
  drafts: Draft[],
  key: FieldKey,
  to: Metadata,
): Refusal | undefined {
  if (store.recovering) return { reason: 'recovering' };
  if (store.memberships.some(({ id }) => store.publicationsIn(id).get(record.id)?.foreign)) {
    return { reason: 'foreign' };
  }
  const corrections = store.memberships.flatMap(({ id }) => correctionsIn(store, record, id));
  if (corrections.some(({ field }) => field === key)) return { reason: 'corrected' };
  const disagrees = ({ version: { metadata } }: Draft): boolean =>
    [content.metadata, to].every((other) => !same(valueAt(metadata, key), valueAt(other, key)));
  if (drafts.some(disagrees)) return { reason: 'draft' };
  const communities = targetsOf(store, record);
  if (isUnasked(store, communities, key, to)) return { reason: 'unasked' };
  return objection(store, communities, content, { ...content, metadata: to });
}
