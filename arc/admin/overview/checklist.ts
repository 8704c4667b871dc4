import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { badge, section } from '../../web/blocks.ts';
import { post, press } from '../page/actions.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';
import { adopt } from '../profile/history.ts';

const HIDDEN = 'checklist-hidden';

interface Step {
  isDone: boolean;
  label: string;
  /** Why it matters and, where no page of `/admin` does it, how it is done. */
  hint: Fragment;
  path?: string;
  /** A form that does it at once. */
  shortcut?: Fragment;
}

export function hasContact({ adminEmail, community }: AdminContext): boolean {
  return Boolean(adminEmail ?? community.profile.contact);
}

/** The reader's own, or else the first administrator's. Staff's addresses are private, so it is only offered. */
function offeredContact({ person, staff }: AdminContext): string | undefined {
  return [person, ...staff.all()].find(({ role, email }) => role === 'administrator' && email)
    ?.email;
}

function contactPrompt(context: AdminContext): Fragment {
  const address = offeredContact(context);
  return (
    address &&
    post(
      context,
      '/admin/checklist/contact',
      html`<input type="hidden" name="contact" value="${address}" />
        <button>${context.t.checklist.useAddress(address)}</button>`,
    )
  );
}

export function adoptContact(context: AdminContext): Outcome {
  const { t, form, community } = context;
  const contact = form.text('contact');
  if (hasContact(context) || contact !== offeredContact(context))
    throw new UserError(t.checklist.contactChanged);
  const done: Outcome['done'] = (m) => m.checklist.usedAddress(contact);
  return { ...adopt(context, { ...community.profile, contact }, done, '/profile'), next: '/admin' };
}

/** What a new community should settle, in order. Each step reads the state, so nobody ticks one off. */
function stepsOf(context: AdminContext): Step[] {
  const { t, community, relayRules, backups, mailer, outbox, clock } = context;
  const [admission = ''] = t.admission.ways[relayRules.admission];
  return [
    {
      isDone: community.profile.name !== DEFAULT_PROFILE.name,
      label: t.checklist.name,
      hint: t.checklist.nameHint,
      path: '/admin/profile#name',
    },
    {
      isDone: hasContact(context),
      label: t.checklist.contact,
      hint: t.checklist.contactHint(relayRules.contact),
      path: '/admin/profile#contact',
      shortcut: contactPrompt(context),
    },
    {
      isDone: community.admission !== undefined,
      label: t.checklist.admission,
      hint: t.checklist.admissionHint(t.quoted(admission)),
      path: '/admin/admission',
    },
    {
      isDone: backups.state(clock()).isSetUp,
      label: t.checklist.backups,
      hint: t.checklist.backupsHint,
    },
    {
      isDone: mailer !== undefined && outbox.counts().sent > 0,
      label: t.notices.setUp,
      hint: mailer ? t.notices.testHint : t.notices.setUpHint,
      path: '/admin/notices',
    },
  ];
}

/** Nothing once every step is done, or the list has been put away. */
export function checklist(context: AdminContext): Fragment {
  const { t, database } = context;
  const steps = stepsOf(context);
  if (database.fact(HIDDEN) !== undefined || steps.every(({ isDone }) => isDone)) return false;
  const entries = steps.map(
    ({ isDone, label, hint, path, shortcut }) =>
      html`<li>
        ${path && !isDone ? html`<a href="${path}">${label}</a>` : label}
        ${isDone ? badge('good', t.checklist.done) : html`<span class="hint">${hint}</span>`}
        ${!isDone && shortcut}
      </li>`,
  );
  return section(
    t.checklist.heading,
    html`<ol class="steps">
      ${entries}
    </ol>`,
    press(context, '/admin/checklist/hide', t.checklist.hide, 'plain'),
  );
}

export function hideChecklist({ database }: AdminContext): Outcome {
  database.setFact(HIDDEN, '');
  return { done: (t) => t.checklist.hidden, about: '/admin' };
}
