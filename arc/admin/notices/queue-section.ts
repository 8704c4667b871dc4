import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { Mailer } from '../../notices/mailer.ts';
import { countSubscriptions } from '../../notices/subscriptions.ts';
import { badge, details, section, table } from '../../web/blocks.ts';
import { figure, when } from '../../messages/formats.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import { press } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import { addressee } from './digest.ts';
import { NOTICES_PATH } from '../page/task.ts';

function failures(context: AdminContext, count: number): Fragment {
  const { t, outbox } = context;
  const { offset, pager } = paging(context, NOTICES_PATH, count);
  const rows = outbox.failures(offset, PAGE_SIZE).map(({ kind, address, fault, reason, due }) => [
    html`${address}
      <p class="hint">${t.notices.kinds[kind]}</p>`,
    html`<div>
      ${fault !== null && t.notices.faults[fault]}
      <p class="hint" lang="en">${reason}</p>
    </div>`,
    due === null ? badge('bad', t.notices.wasGivenUp) : when(context, due),
  ]);
  return [table([t.notices.to, t.admin.reason, t.notices.nextTry], rows), pager];
}

/** For administrators: how the mail server and the queue stand. */
export function queueSection(context: AdminContext, { account, outage }: Mailer): Fragment {
  const { t, database, outbox, person } = context;
  const { waiting, failing, givenUp, sent, lastSent } = outbox.counts();
  const canTest = Boolean(addressee(context, person.id)?.email);
  return section(
    t.notices.queue,
    html`<div id="mail-state" data-live>
      ${outage && html`<p class="notice bad">${t.notices.faults[outage.kind]} ${t.notices.keeps}</p>`}
      ${details({
        [t.notices.server]: `${account.host}:${account.port} · ${t.notices.tls[account.tls]}`,
        [t.notices.sender]: account.sender,
        [t.notices.waiting]: figure(waiting),
        [t.notices.sent]: figure(sent),
        [t.notices.lastSent]: lastSent > 0 && when(context, lastSent),
        [t.notices.authors]: figure(countSubscriptions(database)),
      })}
      <div class="actions">
        ${canTest && press(context, `${NOTICES_PATH}/test`, t.notices.test)}
        ${failing > 0 && press(context, `${NOTICES_PATH}/retry`, t.notices.retry)}
        ${givenUp > 0 && press(context, `${NOTICES_PATH}/dismiss`, t.notices.dismiss, 'plain')}
      </div>
      ${failing > 0 && failures(context, failing)}
    </div>`,
  );
}
