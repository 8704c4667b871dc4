import { withOnlyOwnFields } from '../../../core/community.ts';
import { isBlanked } from '../../../core/storage/erasure.ts';
import type { JournalEntry } from '../../../core/storage/journal.ts';
import type { Seconds } from '../../../core/time.ts';
import { LOST_REASON, tokenHash } from '../../../core/tunnel/rules.ts';
import { discardSecret } from '../../staff/admin-secret.ts';
import type { SourceFile } from '../../catalogue/claims.ts';
import type { JournalEvent } from '../../catalogue/journal.ts';
import type { Stores } from '../stores.ts';
import { RecordReplay } from './record-replay.ts';

/** Whether it is about an erased archivelet, whose erasure makes it void. A DOI outlasts that. */
function isVoid(event: JournalEvent): boolean {
  if (event.type === 'erasure' || event.type === 'doi') return false;
  return isBlanked(event.type === 'key' ? event.id : 'source' in event ? event.source : '');
}

/** Applies the journal's later entries to a catalogue. It needs a transaction. */
export function replay(stores: Stores, entries: JournalEntry<JournalEvent>[]): void {
  const { catalogue, submissions, decisions, moderation, community, repositories } = stores;
  const records = new RecordReplay(stores);
  // Records are updated once, at the end, so a decision that was later undone changes none.
  const takenDown = new Map<string, number | undefined>();
  const [blocked, removed] = [new Set<string>(), new Set<string>()];
  const delivered: SourceFile[] = [];
  const [withDois, corrected] = [new Set<string>(), new Set<string>()];
  let ownFields: string[] | undefined;
  let opened: string | undefined;

  function apply(event: JournalEvent, time: Seconds): unknown {
    switch (event.type) {
      case 'record':
      case 'withdrawal':
        return records.add(event);
      case 'erasure':
      case 'archivelet-erasure':
        // Erasures are applied below, both before and after all other events.
        return undefined;
      case 'held-copy':
        return delivered.push(event);
      case 'opening':
        return (opened = event.day);
      case 'deletion':
        return stores.repositoryRecords.delete(event.key);
      case 'approval':
      case 'rejection': {
        const before = decisions.on(event.key, event.digest);
        const reason = before?.approved === false ? before.reason : LOST_REASON;
        return decisions.decide(
          event.key,
          event.digest,
          event.type === 'approval' ? undefined : reason,
        );
      }
      case 'correction':
        corrected.add(event.key);
        return stores.corrections.replay(event, time);
      case 'corrections-settled':
        return stores.corrections.settleLost(event.key);
      case 'trust':
        return stores.trust.set(event.source, event.publicKey);
      case 'reports-closed':
        return stores.reports.close(event.key, event.upTo);
      case 'takedown': {
        const { reason = LOST_REASON, since = time } = decisions.takedown(event.key) ?? {};
        takenDown.set(event.key, event.origin);
        return decisions.takeDown({ ...event, reason }, event, since);
      }
      case 'takedown-undone':
        takenDown.set(event.key, undefined);
        return decisions.undoTakedown(event.key);
      case 'block':
        blocked.add(event.source);
        return decisions.block(event.source, decisions.blockOf(event.source) ?? LOST_REASON);
      case 'unblock':
        blocked.add(event.source);
        return decisions.unblock(event.source);
      case 'source-removed':
        return removed.add(event.source);
      case 'source-added':
        // It undoes no removal, since the journal does not say which of its sets came back.
        return undefined;
      case 'key':
        return stores.sourceKeys.adopt(event);
      case 'doi':
        withDois.add(event.key);
        return stores.dois.assign(event);
      case 'doi-rules':
        return stores.dois.setRules(event.rules);
      case 'former-addresses':
        return stores.addressClaims.setAllowed(event.source, event.allowed);
      case 'quota':
        return stores.quotas.set(event.source, event.bytes);
      case 'review':
        return community.setReview(event.on);
      case 'admission':
        return community.setAdmission(event.admission);
      case 'profile':
        return ({ ownFields } = event);
      case 'invitation-revoked': {
        const revoked = community
          .invitations(0)
          .find(({ token }) => tokenHash(token) === event.hash);
        return revoked && community.revoke(revoked.token);
      }
      case 'staff':
        return stores.staff.replay(event, community.profile.subjects);
      case 'staff-removed':
        return stores.staff.remove(event.id);
      case 'staff-notices':
        return stores.staffNotices.choose(event.person, event);
      case 'subscribed':
        return stores.subscriptions.replayConfirmation(event.source, event.hash);
      case 'unsubscribed':
        return stores.subscriptions.end(event.source);
      case 'metrics-token':
        return stores.staff.setMetricsHash(event.hash);
      case 'secret-retired':
        return discardSecret(stores.dataDir, event.hash);
    }
  }

  const all = entries.flatMap(({ events, time }) => events.map((event) => ({ event, time })));
  const erasures = all.flatMap(({ event, time }) =>
    event.type === 'erasure' ? { event, time } : [],
  );
  // First, while the backup's revisions still name their files.
  for (const { event, time } of erasures) stores.eraser.apply(event, time);
  for (const { event, time } of all) if (!isVoid(event)) apply(event, time);
  if (ownFields) {
    const change = 'Hid or showed own fields as before the restore.';
    community.setProfile(withOnlyOwnFields(community.profile, ownFields), change);
  }
  records.apply();
  catalogue.refresh([...withDois, ...corrected]);
  // The cache stays in place through a restore. Its sweep notes any of these bytes that are missing.
  for (const copy of delivered.filter((each) => stores.claims.isHeld(each))) {
    if (stores.copies.find(copy.source, copy.sha256)) continue;
    stores.copies.add(copy);
    catalogue.reindex(copy.source, copy.sha256, 'text');
  }
  if (opened) catalogue.turnTo(opened);
  for (const [key, origin] of takenDown) moderation.followTakedown(key, origin);
  for (const source of blocked) catalogue.refresh(submissions.keysOf(source));
  for (const source of removed) repositories.markRemoved(source);
  // Again, for what the other events have written about the same records.
  for (const { event, time } of erasures) stores.eraser.apply(event, time);
  stores.eraser.followRefusals(erasures.map(({ event }) => event));
  for (const { event } of all)
    if (event.type === 'archivelet-erasure') stores.eraser.applyArchivelet(event);
}
