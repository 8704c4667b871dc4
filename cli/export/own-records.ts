import { placeOfUrl } from '../../arc/catalogue/address-paths.ts';
import { withCorrections } from '../../arc/catalogue/correction.ts';
import { recordPath } from '../../arc/catalogue/keys.ts';
import { itemIn } from '../../arc/catalogue/record.ts';
import { restricted } from '../../arc/catalogue/restriction.ts';
import type { Submission } from '../../arc/catalogue/submissions.ts';
import type { DoiRow } from '../../arc/doi/dois.ts';
import type { Stores } from '../../arc/assembly/stores.ts';
import { withVersions } from '../../core/archivelet/embargo.ts';
import { otherDoi } from '../../core/doi.ts';
import type { FormerAddress } from '../../core/former-addresses.ts';
import { LIMITS } from '../../core/limits.ts';
import { type Content, versionsOf } from '../../core/record.ts';
import type { Seconds } from '../../core/time.ts';
import type { ModerationStatus } from '../../core/tunnel/receipts.ts';
import type { State } from './states.ts';

/** A record of the community's own, or an edit of one that readers do not get. */
export interface OwnRecord {
  key: string;
  /** For record.json. No other in the export has it. */
  id: string;
  isEdit: boolean;
  state: State;
  title: string;
  /** A withdrawal leaves none. */
  content: Content | undefined;
  formerAddresses: FormerAddress[];
  depositor: { id: string; name: string };
  deposited: Seconds;
  notes: string[];
}

type Described = Pick<OwnRecord, 'state' | 'content' | 'notes'>;

function reasonIn(status: ModerationStatus | undefined): string[] {
  return status && 'reason' in status ? [`Reason: ${status.reason}`] : [];
}

/** What readers get, or would but for a takedown or block, with the own fields that the profile hides. */
function acceptedOf(stores: Stores, { key, accepted }: Submission): Content | undefined {
  const row = stores.recordWriter.row(key);
  const shown = row && itemIn(row);
  if (!shown || shown.withdrawn || !accepted || accepted.item.withdrawn) return undefined;
  const whole = versionsOf(withCorrections(accepted.item, stores.corrections.of(key)).content);
  const { formerAddresses } = accepted.item.content;
  return withVersions({ ...shown.content, formerAddresses }, (version, index) => ({
    ...version,
    metadata: { ...version.metadata, extra: whole[index]?.metadata.extra },
  }));
}

/** The next repository did not register it, so there it is the record's own, like a publisher's. */
function withDoi(described: Described, row: DoiRow | undefined): Described {
  const { content, notes } = described;
  if (row?.stage !== 'registered') return described;
  const { doi, trial } = row;
  if (trial) {
    const note = `The DOI ${doi} is left out: it is one of DataCite's test service, and never resolved.`;
    const isNamed = content && !otherDoi(content.metadata, doi);
    const without = isNamed ? { ...content, metadata: { ...content.metadata, doi: '' } } : content;
    return { ...described, content: without, notes: [...notes, note] };
  }
  if (!content || otherDoi(content.metadata, doi))
    return { ...described, notes: [...notes, `The repository registered the DOI ${doi} for it.`] };
  return { ...described, content: { ...content, metadata: { ...content.metadata, doi } } };
}

/** The record itself, and then any edit that is held back. */
function describe(stores: Stores, submission: Submission): Described[] {
  const { key, source, latest, status } = submission;
  const [takedown, block] = [stores.decisions.takedown(key), stores.decisions.blockOf(source)];
  const reason = takedown?.reason ?? block;
  const notes = reason === undefined ? [] : [`Reason: ${reason}`];
  if (latest.item.withdrawn) return [{ state: 'withdrawn', content: undefined, notes }];
  const hidden = takedown ? 'taken-down' : block === undefined ? undefined : 'blocked';
  const accepted = acceptedOf(stores, submission);
  const described: Described[] = [];
  if (accepted) described.push({ state: hidden ?? 'published', content: accepted, notes });
  if (!accepted || (status && status.kind !== 'outdated')) {
    const { content } = withCorrections(latest.item, stores.corrections.of(key));
    described.push({
      state: hidden ?? status?.kind ?? 'outdated',
      content: restricted(content, stores.submissions.restriction(key)),
      notes: [...notes, ...reasonIn(status)],
    });
  }
  return described;
}

/**
 * Its page here, from which those of its versions and files follow, and its earlier addresses. All
 * come in as one archivelet, so one that another record holds must stay behind.
 */
function addressesOf(
  { addressClaims, recordWriter }: Stores,
  { key, content, notes }: Described & { key: string },
  page: string,
): FormerAddress[] {
  const earlier = (content?.formerAddresses ?? []).filter(({ url }) => {
    const [path = ''] = placeOfUrl(url).paths;
    const [, here = ''] = /^\/records\/([a-z\d]{16})\b/.exec(path) ?? [];
    const holder = recordWriter.row(here)?.key ?? addressClaims.holderOf(path)?.key ?? key;
    if (holder !== key) notes.push(`The former address ${url} is left out: another record has it.`);
    return holder === key;
  });
  for (const { url } of earlier.splice(LIMITS.formerAddresses - 1))
    notes.push(`The former address ${url} is left out: the record has too many.`);
  return [{ url: page }, ...earlier];
}

/** One at a time. The published come first, and so keep an identifier that two archivelets have used. */
export function* ownRecords(stores: Stores, publicUrl: string): Generator<OwnRecord> {
  const { submissions, recordWriter, sources } = stores;
  const places = submissions.allKeys().map((key) => {
    const { hidden = Infinity, id = 0, added } = recordWriter.row(key) ?? {};
    return { key, unlisted: Number(hidden > 0), id, added };
  });
  const used = new Set<string>();
  for (const { key, added } of places.toSorted((a, b) => a.unlisted - b.unlisted || a.id - b.id)) {
    const submission = submissions.find(key);
    if (!submission) continue;
    const { source, latest, citation } = submission;
    const page = publicUrl + recordPath(key);
    for (const [index, each] of describe(stores, submission).entries()) {
      const described = withDoi(each, stores.dois.find(key));
      const isEdit = index > 0;
      const id = isEdit ? `${page}#edit` : used.has(latest.item.id) ? page : latest.item.id;
      if (described.content) used.add(id);
      if (isEdit) described.notes.unshift('This is an edit that readers did not get.');
      yield {
        ...described,
        key,
        id,
        isEdit,
        title: described.content?.metadata.title ?? citation?.title ?? '',
        formerAddresses: isEdit ? [] : addressesOf(stores, { ...described, key }, page),
        depositor: { id: source, name: sources.find(source)?.name ?? source },
        deposited: isEdit ? latest.received : (added ?? latest.received),
      };
    }
  }
}
