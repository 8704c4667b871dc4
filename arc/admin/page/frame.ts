import type { FastifyReply } from 'fastify';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { lostCorrectionsFor, reportedFor } from '../../reports/queue.ts';
import { hasRole, mayReview } from '../../staff/person.ts';
import { queueOf } from '../../staff/queue.ts';
import { figure, when } from '../../messages/formats.ts';
import { messagesFor } from '../../web/language.ts';
import { languageLinks, sendDocument, skipLink } from '../../web/layout.ts';
import type { Messages } from '../../messages/en.ts';
import { type Action, sentenceOf } from '../../staff/admin-log.ts';
import { actionList } from './blocks.ts';
import type { AdminContext } from './context.ts';

/** After this, reloading a page no longer says what was done. */
const NOTICE_SECONDS = 30;

export interface Page {
  title: string;
  section?: keyof Messages['admin']['sections'];
  /** A sentence or two under the title. */
  lead?: Fragment;
  body: Fragment;
  status?: number;
  /** Why the form that was sent is shown again, if not for its mistakes. */
  refusal?: Fragment;
  /** Work is under way, so the script keeps the `data-live` parts current. */
  busy?: boolean;
}

/** A page with no menu, which needs neither a session nor the catalogue. */
export function sendBare(reply: FastifyReply, title: string, body: Fragment): FastifyReply {
  const t = messagesFor(reply.request.headers);
  return sendDocument(reply, {
    t,
    title: t.admin.title(title),
    icon: '/app/icon.svg',
    bundle: 'admin',
    body,
  });
}

/** The log is for administrators. A reviewer sees their own lines, and those of records that are theirs now. */
function maySee({ person, moderation }: AdminContext, { actor, path }: Action): boolean {
  if (hasRole(person, 'administrator') || actor === person.id) return true;
  const [, key] = /^\/admin\/records\/(\w+)/.exec(path) ?? [];
  return key !== undefined && mayReview(person, moderation.find(key));
}

/** A repeat gets the first outcome, and whatever has happened to the same thing since. */
function outcome(context: AdminContext): Fragment {
  const { t, query, adminLog, person, clock } = context;
  const done = adminLog.find(Number(query.text('done')));
  if (done?.actor !== person.id) return false;
  const isRecent = clock() - done.time <= NOTICE_SECONDS;
  if (!isRecent && !query.has('again')) return false;
  const since = query.has('again') && done.path ? adminLog.about(done.path, done.id) : [];
  const later = since.filter((action) => maySee(context, action));
  if (isRecent && later.length === 0)
    return html`<p class="notice good" role="status">${sentenceOf(t, done)}</p>`;
  return html`<div class="notice" role="status">
    <p>${sentenceOf(t, done)} ${t.admin.alreadyDone(when(context, done.time))}</p>
    ${later.length > 0 && [html`<p>${t.admin.since}</p>`, actionList(context, later)]}
  </div>`;
}

function notices(context: AdminContext): Fragment {
  const { t, mistakes } = context;
  const count = Object.keys(mistakes).length;
  return [
    outcome(context),
    count > 0 &&
      html`<p class="notice bad" role="alert">
        ${t.admin.unchanged} ${mistakes[''] ?? t.admin.marked(count)}
      </p>`,
    !context.relay.socket.connected && html`<p class="notice caution">${t.admin.noRelay}</p>`,
  ];
}

export function sendPage(reply: FastifyReply, context: AdminContext, page: Page): FastifyReply {
  const { t, community, submissions, person } = context;
  const waiting =
    queueOf(submissions, person, 'review').count +
    reportedFor(context, person).length +
    lostCorrectionsFor(context, person).length;
  const sections = Object.entries(t.admin.sections).filter(([path]) => context.mayOpen(path));
  const links = sections.map(
    ([path, label]) =>
      html`<a href="${path}" aria-current="${String(path === page.section)}"
        >${label}${
          path === '/admin/review' &&
          waiting > 0 &&
          html` <span class="count">${figure(waiting)}</span>`
        }</a
      >`,
  );
  // The answer to a form has no address to come back to.
  const address = reply.request.method === 'GET' ? context.address : (page.section ?? '/admin');
  const body = html`${skipLink(t)}
    <header class="side">
      <p class="brand">
        <strong>${community.profile.name}</strong> <span>${t.admin.heading}</span>
      </p>
      <nav aria-label="${t.admin.menu}">${links}</nav>
      <form class="leave" method="post" action="/admin/sign-out">
        <span class="who">${person.name || t.admin.operator}</span>
        <a href="/">${t.admin.portal}</a>
        ${languageLinks({ t, address })} ${context.csrf}
        <button class="plain">${t.admin.signOut}</button>
      </form>
    </header>
    <main id="content" data-busy="${String(page.busy ?? false)}">
      ${page.refusal} ${notices(context)}
      <h1>${page.title}</h1>
      ${page.lead && html`<p class="lead">${page.lead}</p>`} ${page.body}
    </main>`;
  return sendBare(reply.code(page.status ?? 200), page.title, body);
}
