import { UserError } from '../../../core/user-error.ts';
import { reasonIn } from '../page/fields.ts';
import type { Outcome, Router } from '../page/router.ts';
import type { Visit } from '../page/visit.ts';
import { quoted } from '../page/words.ts';
import { caseIn, casePath, titleOf } from './case.ts';
import { fileRoute } from './files.ts';
import { recordsPage, reviewPage, takedownsPage } from './lists.ts';
import { recordPage } from './record-page.ts';

function decide(visit: Visit, rejection?: string): Outcome {
  const { gate, moderation } = visit.parts;
  const { key, title, blocked } = caseIn(visit);
  if (blocked) throw new UserError('Unblock its archivelet first.');
  gate.decide(key, visit.form.text('revision'), rejection);
  return {
    done: rejection
      ? `Rejected ${quoted(title)}. Reason: ${rejection}`
      : `Approved ${quoted(title)}.`,
    about: casePath(key),
    next: '/admin/review',
    enforced: moderation.sendRules(),
  };
}

export function recordRoutes(router: Router): void {
  const { moderation, catalogue } = router.parts;
  const named = (key: string): string => quoted(titleOf(catalogue.accepted(key)));
  router.page('/review', reviewPage);
  router.page('/records', recordsPage);
  router.page('/takedowns', takedownsPage);
  router.page('/records/:key', recordPage);
  fileRoute(router);
  router.action('/records/:key/approve', recordPage, (visit) => decide(visit));
  router.action('/records/:key/reject', recordPage, (visit) =>
    decide(visit, reasonIn(visit, 'rejection')),
  );
  router.action('/records/:key/takedown', recordPage, (visit) => {
    const [{ key }, reason] = [caseIn(visit), reasonIn(visit, 'reason')];
    const enforced = moderation.takeDown(key, reason);
    return { done: `Took down ${named(key)}. Reason: ${reason}`, about: casePath(key), enforced };
  });
  router.action('/records/:key/restore', recordPage, (visit) => {
    const { key, takedown } = caseIn(visit);
    if (takedown === undefined) throw new UserError('It is not taken down.');
    const enforced = moderation.undoTakedown(key);
    return { done: `Undid the takedown of ${named(key)}.`, about: casePath(key), enforced };
  });
}
