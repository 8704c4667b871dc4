import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { FREQUENCIES } from '../../notices/digest-pace.ts';
import { hasRole, OPERATOR } from '../../staff/person.ts';
import { section } from '../../web/blocks.ts';
import { select, ticks } from '../../web/form-fields.ts';
import { CATALOGUES } from '../../messages/languages.ts';
import type { AdminContext } from '../page/context.ts';
import { type Editor, editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import type { Outcome, Router } from '../page/router.ts';
import { LANGUAGES } from '../staff/details.ts';
import { addressee, digestReaders } from './digest.ts';
import { feedSection, makeFeed, revokeFeed, sendFeed } from './feed.ts';
import { NOTICES_PATH } from '../page/task.ts';
import { queueSection } from './queue-section.ts';

function choicesEditor({ person, staffNotices }: AdminContext): Editor {
  const { frequency, language } = staffNotices.of(person.id);
  const isOperator = person.id === OPERATOR.id;
  return {
    action: NOTICES_PATH,
    about: `${NOTICES_PATH}#mail-${person.id}`,
    saved: () => ({ frequency, ...(isOperator && { language }) }),
    fields(context) {
      const { t } = context;
      const field = {
        name: 'frequency',
        label: t.notices.frequency,
        hint: t.notices.frequencyHint,
      };
      return [
        ticks(context, 'radio', field, t.notices.frequencies),
        isOperator && select(context, { name: 'language', label: t.staff.language }, LANGUAGES),
        html`<button class="primary">${t.admin.save}</button>`,
      ];
    },
  };
}

function saveChoices(context: AdminContext): Outcome {
  const { form, person, staffNotices } = context;
  const frequency = form.choice('frequency', FREQUENCIES);
  staffNotices.choose(person.id, { frequency, language: form.choice('language', CATALOGUES) });
  return {
    done: (t) => t.notices.chose(t.quoted(t.notices.frequencies[frequency])),
    about: choicesEditor(context).about,
  };
}

function mailChoices(context: AdminContext): Fragment {
  const { t, person, mailer } = context;
  if (!mailer) {
    const how = hasRole(person, 'administrator') && t.notices.setUpHint;
    return html`<p>${t.notices.noMail} ${how}</p>`;
  }
  const reader = digestReaders(context).find(({ id }) => id === person.id);
  if (reader)
    return [
      html`<p>${t.notices.goTo(reader.email)}</p>`,
      editorForm(context, choicesEditor(context)),
    ];
  if (person.id !== OPERATOR.id) return html`<p>${t.notices.noAddress}</p>`;
  const isCovered = digestReaders(context).some((each) => hasRole(each, 'administrator'));
  return html`<p>${isCovered ? t.notices.goToStaff : t.notices.noContact}</p>`;
}

function noticesPage(context: AdminContext): Page {
  const { t, mailer, person, outbox } = context;
  const runsMail = mailer !== undefined && hasRole(person, 'administrator');
  return {
    title: t.admin.sections[NOTICES_PATH],
    section: NOTICES_PATH,
    lead: t.notices.lead,
    busy: runsMail && (mailer.isSending || (!mailer.outage && outbox.counts().due > 0)),
    body: [
      runsMail && queueSection(context, mailer),
      section(t.notices.byMail, mailChoices(context)),
      feedSection(context),
    ],
  };
}

/** With no mail server, the addresses that concern mail do not exist. */
export function noticeRoutes(router: Router): void {
  const { mailer, outbox } = router.deps;
  router.page('/notices', 'reviewer', noticesPage);
  router.bare('/notices/feed', 'anyone', (reply) => sendFeed(router.deps, reply));
  router.action('/notices/feed/make', 'reviewer', noticesPage, makeFeed);
  router.action('/notices/feed/revoke', 'reviewer', noticesPage, revokeFeed);
  if (!mailer) return;
  const about = `${NOTICES_PATH}#queue`;
  router.edit('/notices', 'reviewer', noticesPage, choicesEditor, saveChoices);
  router.action('/notices/test', 'administrator', noticesPage, (context) => {
    const { t, person } = context;
    if (!addressee(context, person.id)?.email) throw new UserError(t.notices.noAddress);
    outbox.remove({ kind: 'test', owner: person.id });
    outbox.add({ kind: 'test', owner: person.id });
    mailer.resume();
    return { done: (m) => m.notices.testQueued, about };
  });
  router.action('/notices/retry', 'administrator', noticesPage, () => {
    outbox.retryAll();
    mailer.resume();
    return { done: (t) => t.notices.retried, about };
  });
  router.action('/notices/dismiss', 'administrator', noticesPage, () => {
    outbox.dismissGivenUp();
    return { done: (t) => t.notices.dismissed, about };
  });
}
