import type { FastifyInstance, FastifyReply } from 'fastify';
import { xml as html } from '../../core/xml/markup.ts';
import { messagePage, type Page, sendPage } from './frame.ts';
import type { RequestContext } from '../web/context.ts';
import { CONFIRM_PATH, STOP_PATH } from '../notices/letter.ts';

type TokenRoute = { Params: { token: string } };

function question(title: string, text: string, action: string): Page {
  const form = html`<form method="post"><button class="primary">${action}</button></form>`;
  return messagePage(200, title, text, form);
}

function confirmPage({ t, subscriptions }: RequestContext, token: string, act: boolean): Page {
  const subscription = subscriptions.find(token, 'confirm');
  if (!subscription) return messagePage(404, t.mail.linkEnded, t.mail.linkEndedHint);
  const { address, confirmed } = subscription;
  if (!confirmed && !act)
    return question(t.mail.confirmSubject, t.mail.confirmQuestion(address), t.mail.confirm);
  if (!confirmed) subscriptions.confirm(subscription);
  return messagePage(200, t.mail.confirmed, t.mail.confirmedHint(address));
}

/** A link that is no longer known gets the same answer as one that was just used: it brings no mail. */
function stopPage(context: RequestContext, token: string, act: boolean): Page {
  const { t, database, subscriptions, confirmations, staffNotices } = context;
  const [author, staff] = [subscriptions.find(token, 'stop'), staffNotices.find(token, 'stop')];
  const getsDigests = staff !== undefined && staff.frequency !== 'never';
  if (author !== undefined || getsDigests || confirmations.has(token)) {
    if (!act) return question(t.mail.stop, t.mail.stopQuestion, t.mail.stop);
    database.transaction(() => {
      if (author) subscriptions.end(author.source);
      if (getsDigests) staffNotices.choose(staff.person, { frequency: 'never' });
      confirmations.refuse(token);
    });
  }
  return messagePage(200, t.mail.stopped, staff ? t.mail.stoppedStaff : t.mail.stoppedHint);
}

/**
 * The links in mail. They work with no mail server set, too. Scanners open every link, so only a
 * POST acts, and it gets its answer with no redirect, as one-click unsubscribe demands.
 */
export async function linkRoutes(server: FastifyInstance): Promise<void> {
  // Mail programs post either kind of form, and the token says all.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, _body, done) => done(null));
  for (const [path, page] of [
    [CONFIRM_PATH, confirmPage],
    [STOP_PATH, stopPage],
  ] as const) {
    server.route<TokenRoute>({
      method: ['GET', 'POST'],
      url: `${path}/:token`,
      bodyLimit: 10_000,
      handler: ({ context, params, method }, reply): FastifyReply =>
        sendPage(
          reply.header('cache-control', 'no-store'),
          page(context, params.token, method === 'POST'),
        ),
    });
  }
}
