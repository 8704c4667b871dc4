import { shownOwnFields } from '../../core/community.ts';
import type { Seconds } from '../../core/time.ts';
import type { ModerationStatus } from '../../core/tunnel/receipts.ts';
import { fileMark } from '../catalogue/marks.ts';
import { itemIn } from '../catalogue/record.ts';
import { restrictionAfter } from '../catalogue/restriction.ts';
import type { Stores } from './stores.ts';

interface OfferRow {
  source: string;
  since: Seconds;
  hold: string;
  item: string;
}

function moveRecord(stores: Stores, key: string): void {
  const { database, recordWriter, submissions, decisions, catalogue } = stores;
  const row = recordWriter.row(key);
  const offer = database.get<OfferRow>('SELECT * FROM offers WHERE key = ?', key);
  const accepted = row && submissions.addRevision(itemIn(row), row.datestamp);
  const latest = offer ? submissions.addRevision(itemIn(offer), offer.since) : accepted;
  const source = (row ?? offer)?.source;
  if (!latest || !source) return;
  const status = offer && (JSON.parse(offer.hold) as ModerationStatus);
  if (status?.kind === 'rejected') decisions.decide(key, latest.digest, status.reason);
  const listed =
    accepted?.item.withdrawn === false
      ? { ...accepted, content: accepted.item.content }
      : undefined;
  const restriction =
    offer && !latest.item.withdrawn ? restrictionAfter(undefined, listed, latest.item) : undefined;
  catalogue.put({ key, source, latest, accepted, status, citation: undefined }, restriction);
}

/**
 * The part of the upgrade to version 2 that SQL cannot do: it turns the offers and removals of
 * version 1 into revisions and decisions. Those tables go last, so it runs until it has committed.
 */
export function finishUpgrade(stores: Stores): void {
  const { database, decisions, moderation, community, journal } = stores;
  if (!database.hasTable('offers')) return;
  const takedowns = database.all<{
    key: string;
    source: string;
    reason: string;
    since: Seconds;
    hashes: string;
  }>(
    `SELECT key, records.source, reason, since, hashes FROM removals JOIN records ON id = record
     WHERE reason IS NOT NULL`,
  );
  // First, so that no record is listed on the way. Their marks need the revisions, and follow.
  for (const takedown of takedowns) decisions.takeDown(takedown, { marks: [] }, takedown.since);
  // The newest first: of two that claim one DOI, the later is then the one to give way.
  const keys = database.column<string>(
    `SELECT key FROM (SELECT key, id FROM records WHERE local
       UNION ALL SELECT key, 0 FROM offers WHERE key NOT IN (SELECT key FROM records))
     ORDER BY id DESC`,
  );
  for (const key of keys) moveRecord(stores, key);
  for (const takedown of takedowns) {
    const { key, source, since, hashes } = takedown;
    const files = (JSON.parse(hashes) as string[]).map((sha256) => fileMark(source, sha256));
    const { marks = [], origin } = moderation.find(key) ?? {};
    decisions.takeDown(takedown, { marks: [...files, ...marks], origin }, since);
    moderation.followTakedown(key);
  }
  // The journal begins with the state as it is, for the restore of a backup from before it.
  for (const [source, reason] of decisions.blocks()) decisions.block(source, reason);
  if (community.review) community.setReview(true);
  if (community.admission) community.setAdmission(community.admission);
  if (community.profileChanges().length > 0) {
    journal.note({ type: 'profile', ownFields: shownOwnFields(community.profile) });
  }
  database.run('DROP TABLE offers');
  database.run('DROP TABLE removals');
}
