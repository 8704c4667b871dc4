import { mayReview } from '../../staff/person.ts';
import { quoted } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { Forbidden } from '../page/access.ts';
import { reasonIn } from '../page/actions.ts';
import type { Router } from '../page/router.ts';
import { correctionRoutes } from './correction-page.ts';
import { settleCorrections, undoCorrection } from './corrections.ts';
import { decide } from './decision.ts';
import { fileRoute } from './files.ts';
import { recordsPage, takedownsPage } from './lists.ts';
import { acceptedOf, adminRecordPath, recordIn, titleOf } from '../page/moderated.ts';
import { reviewPage } from './queue-page.ts';
import { recordPage } from './record-page.ts';
import { closeSeenReports, dismissReports } from './reports.ts';
import { decideSelection } from './selection.ts';

export function recordRoutes(router: Router): void {
  const { database, moderation, relayRules } = router.deps;
  const named = (t: Messages, key: string): string =>
    quoted(t, titleOf(t, acceptedOf(moderation.find(key))));
  router.page('/review', 'reviewer', reviewPage);
  router.page('/records', 'reviewer', recordsPage);
  router.page('/takedowns', 'reviewer', takedownsPage);
  router.page('/records/:key', 'reviewer', recordPage);
  fileRoute(router);
  correctionRoutes(router);
  router.action('/review/approve', 'reviewer', reviewPage, (context) => decideSelection(context));
  router.action('/review/reject', 'reviewer', reviewPage, (context) =>
    decideSelection(context, reasonIn(context, 'rejection')),
  );
  router.action('/records/:key/approve', 'reviewer', recordPage, (context) => decide(context));
  router.action('/records/:key/reject', 'reviewer', recordPage, (context) =>
    decide(context, reasonIn(context, 'rejection')),
  );
  router.action('/records/:key/uncorrect', 'reviewer', recordPage, undoCorrection);
  router.action('/records/:key/settle', 'reviewer', recordPage, settleCorrections);
  router.action('/records/:key/dismiss', 'reviewer', recordPage, dismissReports);
  router.action('/records/:key/takedown', 'reviewer', recordPage, (context) => {
    const [{ key }, reason] = [recordIn(context), reasonIn(context, 'reason')];
    const closed = database.transaction(() => {
      moderation.takeDown(key, reason);
      return closeSeenReports(context, key);
    });
    return {
      done: (t) =>
        t.sentences([
          closed > 0 && t.report.closed(closed),
          t.review.tookDown(named(t, key), reason),
        ]),
      about: adminRecordPath(key),
      enforced: relayRules.send(),
    };
  });
  router.action('/records/:key/restore', 'reviewer', recordPage, async (context) => {
    const key = context.params.text('key');
    // A copy from another source is down with its original, and undoing that would list both.
    const original = moderation.find(key)?.takedown?.key ?? key;
    if (!mayReview(context.person, moderation.find(original)))
      throw new Forbidden(context.t.admin.notTheirRecord);
    await moderation.undoTakedown(key);
    const about = moderation.find(key) ? adminRecordPath(key) : '/admin/takedowns';
    return { done: (t) => t.review.restored(named(t, key)), about, enforced: relayRules.send() };
  });
}
