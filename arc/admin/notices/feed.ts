import type { FastifyReply } from 'fastify';
import { DAY, formatTime } from '../../../core/time.ts';
import { tokenHash } from '../../../core/tunnel/rules.ts';
import { UserError } from '../../../core/user-error.ts';
import { element, type Fragment, optional, xml as html } from '../../../core/xml/markup.ts';
import { newToken } from '../../community/community.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { OPERATOR, type Person } from '../../staff/person.ts';
import { copyable, section } from '../../web/blocks.ts';
import { Form } from '../../web/form.ts';
import { post, withWarning } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';
import { applicantsOf } from '../people/applicants.ts';
import { addressee, taskContext } from './digest.ts';
import { type TaskContext, NOTICES_PATH, type TaskItem } from '../page/task.ts';
import { noticesOf } from './tasks.ts';

const FEED_PATH = `${NOTICES_PATH}/feed`;
const ITEMS_OF_A_KIND = 50;

/** Stands for the operator's secret where a person has the hash of their link. */
function secretMark({ adminSecret }: ArcDeps): string {
  return tokenHash(`feed ${adminSecret.read()}`);
}

/** A feed ends with the way in that made it, since whoever had that may have made the feed. */
function readerOf(deps: ArcDeps, feed: string): Person | undefined {
  const { person, link } = deps.staffNotices.find(feed, 'feed') ?? {};
  if (!person || !link) return undefined;
  if (person !== OPERATOR.id) return deps.staff.withLink(link);
  return link === secretMark(deps) ? addressee(deps, person) : undefined;
}

/** A task with no time of its own is a new entry each day, which reminds of it while it stays. */
async function entriesOf(context: TaskContext): Promise<TaskItem[]> {
  const { t, clock } = context;
  const today = clock() - (clock() % DAY);
  return noticesOf(context, await applicantsOf(context)).flatMap(
    ({ items, label = '', marks, text, path }) =>
      items?.(ITEMS_OF_A_KIND).map((each) => ({
        ...each,
        text: t.labelled(label, each.text),
      })) ?? [{ mark: marks.join(), text, path: path || '/admin', time: today }],
  );
}

export async function sendFeed(deps: ArcDeps, reply: FastifyReply): Promise<FastifyReply> {
  const { publicUrl, community, clock } = deps;
  const person = readerOf(deps, tokenHash(new Form(reply.request.query).text('token')));
  if (!person) return reply.code(404).type('text/plain').send('There is no such feed.\n');
  const context = taskContext(deps, person);
  const { t } = context;
  const entries = (await entriesOf(context)).toSorted((a, b) => b.time - a.time);
  const id = `${publicUrl}${NOTICES_PATH}#${person.id}`;
  const atom = element(
    'feed',
    { xmlns: 'http://www.w3.org/2005/Atom', 'xml:lang': t.tag },
    optional('id', id),
    optional('title', `${t.admin.sections[NOTICES_PATH]} · ${community.profile.name}`),
    element('link', { href: `${publicUrl}/admin` }),
    optional('updated', formatTime(entries[0]?.time ?? clock())),
    optional('author', optional('name', community.profile.name)),
    entries.map(({ mark, text, path, time }) =>
      element(
        'entry',
        {},
        optional('id', `${id}-${tokenHash(`${mark} ${time}`).slice(0, 24)}`),
        optional('title', text),
        element('link', { href: publicUrl + path }),
        optional('updated', formatTime(time)),
      ),
    ),
  );
  return reply
    .type('application/atom+xml; charset=utf-8')
    .send(`<?xml version="1.0" encoding="UTF-8"?>\n${atom.text}`);
}

/** Empty if they have no feed. It lets a stale page void no feed that it did not show. */
function markOf(context: AdminContext): string {
  const { feed } = context.staffNotices.of(context.person.id);
  return readerOf(context, feed) ? feed.slice(0, 8) : '';
}

export function feedSection(context: AdminContext): Fragment {
  const { t } = context;
  const known = html`<input type="hidden" name="known" value="${markOf(context)}" />`;
  const ask = (path: string, verb: string): Fragment =>
    withWarning(context, {
      action: `${FEED_PATH}/${path}`,
      verb,
      effect: t.notices.feedEnds,
      hidden: known,
    });
  return section(
    t.notices.feed,
    html`<p>${t.notices.feedHint}</p>`,
    markOf(context)
      ? html`<div class="actions">
          ${ask('make', t.notices.replaceFeed)} ${ask('revoke', t.notices.revokeFeed)}
        </div>`
      : post(context, `${FEED_PATH}/make`, html`<button>${t.notices.makeFeed}</button>`),
  );
}

/** Returns what the action is about, for the log. */
function setFeed(context: AdminContext, feed: string): string {
  const { t, form, person, session, adminSecret, staffNotices } = context;
  if (form.text('known') !== markOf(context)) throw new UserError(t.notices.feedChanged);
  const link = person.id === OPERATOR.id ? secretMark(context) : adminSecret.linkOfSession(session);
  staffNotices.choose(person.id, { feed, link: link ?? '' });
  return `${NOTICES_PATH}#feed-${person.id}`;
}

export function makeFeed(context: AdminContext): Outcome {
  const { t, publicUrl } = context;
  const token = newToken();
  const body = html`<p>${copyable(t, `${publicUrl}${FEED_PATH}?token=${token}`)}</p>
    <p>${t.staff.copyNow}</p>
    <p><a href="${NOTICES_PATH}">${t.admin.goBack}</a></p>`;
  return {
    done: (m) => m.notices.feedMade,
    about: setFeed(context, tokenHash(token)),
    next: { title: t.notices.feed, section: NOTICES_PATH, lead: t.notices.feedLead, body },
  };
}

export function revokeFeed(context: AdminContext): Outcome {
  return { done: (t) => t.notices.feedRevoked, about: setFeed(context, '') };
}
