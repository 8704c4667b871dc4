import { formatTime, type Seconds } from '../../core/time.ts';
import { type Markup, xml as html } from '../../core/xml/markup.ts';
import { empty, table } from '../web/blocks.ts';
import { PAGE_SIZE, paging } from '../web/paging.ts';
import { actorOf, sentenceOf } from '../staff/admin-log.ts';
import type { AdminContext } from './page/context.ts';
import type { Page } from './page/frame.ts';

function timeElement(time: Seconds): Markup {
  const text = formatTime(time);
  return html`<time datetime="${text}">${text.slice(0, 10)}, ${text.slice(11, 16)} UTC</time>`;
}

export function logPage(context: AdminContext): Page {
  const { t, adminLog, query } = context;
  const who = query.text('who');
  const logOf = (actor: string): string => `/admin/log?who=${encodeURIComponent(actor)}`;
  const { offset, pager } = paging(context, who ? logOf(who) : '/admin/log', adminLog.count(who));
  const rows = adminLog.page(offset, PAGE_SIZE, who).map((action) => {
    const { time, path, actor } = action;
    const text = sentenceOf(t, action);
    return [
      path ? html`<a class="quiet" href="${path}">${text}</a>` : text,
      html`<a class="quiet" href="${logOf(actor)}">${actorOf(t, action)}</a>`,
      timeElement(time),
    ];
  });
  return {
    title: t.admin.sections['/admin/log'],
    section: '/admin/log',
    lead: who ? t.admin.logOfOne : t.admin.logLead,
    body:
      rows.length > 0
        ? [table([t.admin.what, t.admin.who, t.admin.when], rows), pager]
        : empty(t.admin.emptyLog, t.admin.emptyLogHint),
  };
}
