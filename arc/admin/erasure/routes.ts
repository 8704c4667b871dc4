import { UserError } from '../../../core/user-error.ts';
import { compactUpTo } from '../../erasure/free-pages.ts';
import { reachOf } from '../../erasure/reach.ts';
import { PENDING } from '../../health/catalogue-layout.ts';
import { quoted } from '../../messages/formats.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import type { Outcome, Router } from '../page/router.ts';
import { memberIn } from '../page/members.ts';
import { adminRecordPath, latestOf, recordIn, titleOf } from '../page/moderated.ts';
import { ERASURES_PATH, erasuresPage } from './progress-page.ts';
import { answerTo, type Question, question } from './question.ts';

/** Most erasures are whole by then. The next page follows the others. */
const PATIENCE_MS = 5000;

function aboutRecord(context: AdminContext): Question {
  const { key } = recordIn(context);
  return {
    path: adminRecordPath(key),
    goes: [context.t.erasure.description],
    keys: [key],
    reach: reachOf(context, [key]),
    isArchivelet: false,
  };
}

function aboutArchivelet(context: AdminContext, id: string): Question {
  const { erasure } = context.t;
  const keys = context.submissions.keysOf(id);
  return {
    path: sourcePath(id),
    goes: [erasure.person, ...(keys.length > 0 ? [erasure.records(keys.length)] : [])],
    keys,
    reach: reachOf(context, keys, id),
    isArchivelet: true,
  };
}

function recordQuestion(context: AdminContext): Page {
  const { t, erasures, params } = context;
  if (erasures.has(params.text('key'))) return erasuresPage(context);
  return {
    title: t.erasure.ask(quoted(t, titleOf(t, latestOf(recordIn(context))))),
    section: '/admin/records',
    lead: t.erasure.recordLead,
    body: question(context, aboutRecord(context)),
  };
}

async function archiveletQuestion(context: AdminContext): Promise<Page> {
  const { t, erasures, params } = context;
  if (erasures.hasArchivelet(params.text('id'))) return erasuresPage(context);
  const { id, name } = await memberIn(context);
  return {
    title: t.erasure.ask(quoted(t, name)),
    section: '/admin/archivelets',
    lead: t.erasure.archiveletLead,
    body: question(context, aboutArchivelet(context, id)),
  };
}

async function eraseRecord(context: AdminContext): Promise<Outcome> {
  const { erasures, eraser, purge, params } = context;
  const key = params.text('key');
  if (erasures.has(key)) throw new UserError(context.t.erasure.already);
  eraser.eraseRecord(key, answerTo(context, aboutRecord(context)).spare);
  return {
    done: (t) => t.erasure.erasedRecord(key),
    about: ERASURES_PATH,
    enforced: purge.follow(PATIENCE_MS),
  };
}

async function eraseArchivelet(context: AdminContext): Promise<Outcome> {
  const { erasures, eraser, purge, params } = context;
  if (erasures.hasArchivelet(params.text('id'))) throw new UserError(context.t.erasure.already);
  const { id, name, email = '' } = await memberIn(context);
  const asked = aboutArchivelet(context, id);
  eraser.beginArchivelet(id, answerTo(context, asked).spare, [name, email]);
  return {
    done: (t) => t.erasure.erasedArchivelet(asked.keys.length),
    about: ERASURES_PATH,
    enforced: purge.follow(PATIENCE_MS),
  };
}

function compactNow({ t, database, health }: AdminContext): Outcome {
  const isDue = database.fact(PENDING.compaction) !== undefined;
  if (isDue && (health.isInDoubt || !compactUpTo(database, Infinity)))
    throw new UserError(t.erasure.cannotCompact);
  return { done: (m) => m.erasure.compacted, about: ERASURES_PATH };
}

export function erasureRoutes(router: Router): void {
  router.page('/erasures', 'administrator', erasuresPage);
  router.action('/erasures/compact', 'administrator', erasuresPage, compactNow);
  router.page('/records/:key/erase', 'administrator', recordQuestion);
  router.action('/records/:key/erase', 'administrator', recordQuestion, eraseRecord);
  router.page('/archivelets/:id/erase', 'administrator', archiveletQuestion);
  router.action('/archivelets/:id/erase', 'administrator', archiveletQuestion, eraseArchivelet);
}
