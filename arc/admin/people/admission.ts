import { invitationUrl } from '../../../core/addresses.ts';
import { DAY } from '../../../core/time.ts';
import { ADMISSIONS } from '../../../core/tunnel/rules.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { copyable, empty, section } from '../../web/blocks.ts';
import { input, select, tick, ticks } from '../../web/form-fields.ts';
import { Mistakes } from '../../web/form.ts';
import { quoted, when } from '../../messages/formats.ts';
import { confirmed, post } from '../page/actions.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import { type Editor, editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import type { Router } from '../page/router.ts';
import { applicants, applicantsOf } from './applicants.ts';
import { memberIn } from '../page/members.ts';

const PATH = '/admin/admission';
const MAX_LABEL = 200;
const LASTING = { month: 30 * DAY, week: 7 * DAY, year: 365 * DAY };

function explained([name, effect]: string[]): Markup {
  return html`${name} <span class="hint">${effect}</span>`;
}

function ruleFields(context: AdminContext): Fragment {
  const { t } = context;
  const ways = Object.fromEntries(ADMISSIONS.map((way) => [way, explained(t.admission.ways[way])]));
  const review = explained([t.admission.review, t.admission.reviewHint]);
  return [
    ticks(context, 'radio', { name: 'admission', label: t.admission.newAuthors }, ways),
    html`<div class="field">${tick(context, 'checkbox', ['review', 'true'], review)}</div>`,
    context.mistakes.release &&
      ticks(
        context,
        'checkbox',
        { name: 'release', label: t.admission.waitingRecords },
        { true: t.admission.release },
      ),
    html`<button class="primary">${t.admin.save}</button>`,
  ];
}

function rulesEditor({ relayRules, community }: AdminContext): Editor {
  return {
    action: PATH,
    about: PATH,
    saved: () => ({ admission: relayRules.admission, review: community.review ? 'true' : [] }),
    fields: ruleFields,
  };
}

function invitations(context: AdminContext): Fragment {
  const { t, community, publicUrl } = context;
  const entries = community.invitations().map(({ token, label, expires }) => {
    const revoke = post(context, '/admin/invitations/revoke', [
      html`<input type="hidden" name="token" value="${token}" />
        <p>${t.admission.revokeHint}</p>
        <button class="danger">${t.admission.revoke}</button>`,
    ]);
    return html`<li>
      <p>
        <strong>${label}</strong>
        <span class="muted">${t.admission.expires(when(context, expires))}</span>
      </p>
      <div class="actions">
        ${copyable(context.t, invitationUrl(publicUrl, token))}
        ${confirmed(t.admission.askRevoke, revoke)}
      </div>
    </li>`;
  });

  return [
    entries.length > 0
      ? html`<ul class="entries">
          ${entries}
        </ul>`
      : empty(t.admission.noLinks, t.admission.noLinksHint),
    post(context, '/admin/invitations', [
      input(context, {
        name: 'label',
        label: t.admission.label,
        hint: t.admission.labelHint,
        attributes: { required: 'required', maxlength: MAX_LABEL },
      }),
      select(context, { name: 'lasting', label: t.admission.validFor }, t.admission.lasting),
      html`<button>${t.admission.make}</button>`,
    ]),
  ];
}

async function admissionPage(context: AdminContext): Promise<Page> {
  const { t } = context;
  return {
    title: t.admin.sections[PATH],
    section: PATH,
    lead: t.admission.lead,
    body: [
      editorForm(context, rulesEditor(context)),
      section(t.admission.applicants, await applicants(context)),
      section(t.admission.links, invitations(context)),
    ],
  };
}

export function admissionRoutes(router: Router): void {
  const { community, relayRules, submissions, relay } = router.deps;
  router.page('/admission', 'administrator', admissionPage);
  router.edit('/admission', 'administrator', admissionPage, rulesEditor, ({ form, t }) => {
    const admission = ADMISSIONS.find((way) => way === form.text('admission'));
    if (!admission) throw new Mistakes({ admission: t.admission.choose });
    const waiting = community.review ? submissions.count('review') : 0;
    if (waiting > 0 && !form.has('review') && !form.has('release')) {
      throw new Mistakes({
        release: t.admission.endingReview(waiting),
      });
    }
    community.setAdmission(admission);
    community.setReview(form.has('review'));
    return {
      done: (m) => m.admission.set(m.admission.ways[admission][0] ?? '', form.has('review')),
      about: PATH,
      enforced: relayRules.send(),
    };
  });
  router.action('/invitations', 'administrator', admissionPage, ({ form, t }) => {
    const label = form.line('label');
    if (!label || label.length > MAX_LABEL) {
      throw new Mistakes({ label: t.admission.giveName(MAX_LABEL) });
    }
    community.invite(label, LASTING[form.choice('lasting', LASTING)]);
    return {
      done: (m) => m.admission.made(quoted(m, label)),
      about: `${PATH}#links`,
      enforced: relayRules.send(),
    };
  });
  router.action('/invitations/revoke', 'administrator', admissionPage, ({ form, t }) => {
    const invitation = community.invitations().find(({ token }) => token === form.text('token'));
    if (!invitation) throw new UserError(t.admission.gone);
    community.revoke(invitation.token);
    return {
      done: (m) => m.admission.revoked(quoted(m, invitation.label)),
      about: `${PATH}#links`,
      enforced: relayRules.send(),
    };
  });
  router.action('/archivelets/:id/approve', 'administrator', admissionPage, async (context) => {
    const { id, name } = await memberIn(context);
    if (context.decisions.blockOf(id) !== undefined)
      throw new UserError(context.t.admission.isBlocked(quoted(context.t, name)));
    const waited = (await applicantsOf(context))?.some((each) => each.id === id);
    await relay.command('approve', id);
    if (waited) context.authorNews.add({ source: id, kind: 'admitted' });
    return {
      done: (t) => t.admission.approved(quoted(t, name)),
      about: sourcePath(id),
      next: PATH,
    };
  });
}
