import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { Person } from '../../staff/person.ts';
import { LOST_SUBJECT } from '../../staff/staff.ts';
import { copyable, empty, section, table } from '../../web/blocks.ts';
import { Form } from '../../web/form.ts';
import { when } from '../../messages/formats.ts';
import { CATALOGUES } from '../../messages/languages.ts';
import { post, withWarning } from '../page/actions.ts';
import { Absent, type AdminContext } from '../page/context.ts';
import { type Editor, editorForm } from '../page/editor.ts';
import type { Page } from '../page/frame.ts';
import { entryLink } from '../../staff/admin-secret.ts';
import { detailFields, dutyOf } from './details.ts';
import { metricsSection } from './metrics-token.ts';

const PATH = '/admin/staff';

export function personPath({ id }: Person): string {
  return `${PATH}/${id}`;
}

export function personIn({ t, staff, params }: AdminContext): Person {
  const person = staff.find(params.text('id'));
  if (!person) throw new Absent(t.staff.absent);
  return person;
}

function addForm(context: AdminContext): Fragment {
  const { t, posted } = context;
  const [language] = Object.entries(CATALOGUES).find(([, each]) => each === t) ?? [];
  const form = posted === PATH ? context.form : new Form({ role: 'reviewer', language });
  return post(context, PATH, [
    detailFields({ ...context, form }),
    html`<button class="primary">${t.staff.add}</button>`,
  ]);
}

export function staffPage(context: AdminContext): Page {
  const { t, staff, adminLog } = context;
  const rows = staff.all().map((person) => {
    const [last] = adminLog.page(0, 1, person.id);
    return [
      html`<a href="${personPath(person)}">${person.name}</a>
        <span class="hint">${person.email}</span>`,
      dutyOf(t, person),
      last ? when(context, last.time) : t.staff.never,
    ];
  });
  return {
    title: t.admin.sections[PATH],
    section: PATH,
    lead: t.staff.lead,
    body: [
      rows.length > 0
        ? table([t.staff.name, t.staff.role, t.staff.lastActive], rows)
        : empty(t.staff.none, t.staff.noneHint),
      section(t.staff.addHeading, addForm(context)),
      metricsSection(context),
    ],
  };
}

export function personEditor(context: AdminContext): Editor {
  const person = personIn(context);
  const { name, email, language, role, subjects, types } = person;
  return {
    action: personPath(person),
    about: personPath(person),
    saved: () => ({ name, email, language, role, subjects: subjects.join('\n'), types }),
    fields: (filled) => [
      detailFields(filled),
      html`<button class="primary">${filled.t.admin.save}</button>`,
    ],
  };
}

export function personPage(context: AdminContext): Page {
  const { t } = context;
  const person = personIn(context);
  const ask = (path: string, verb: string, effect: string): Fragment =>
    withWarning(context, { action: `${personPath(person)}/${path}`, verb, effect });
  return {
    title: person.name,
    section: PATH,
    lead: html`<a href="/admin/log?who=${person.id}">${t.staff.theirLog}</a>`,
    body: [
      person.subjects.some((subject) => subject.startsWith(LOST_SUBJECT)) &&
        html`<p class="notice caution">${t.staff.lostHint}</p>`,
      editorForm(context, personEditor(context)),
      section(
        t.staff.wayIn,
        html`<div class="actions">
          ${ask('link', t.staff.renew, t.staff.renewHint)}
          ${person.id !== context.person.id && ask('remove', t.staff.remove, t.staff.removeHint)}
        </div>`,
      ),
    ],
  };
}

export function linkPage({ t, publicUrl }: AdminContext, { name }: Person, token: string): Page {
  return {
    title: t.staff.linkFor(name),
    section: PATH,
    lead: t.staff.linkLead,
    body: html`<p>${copyable(t, entryLink(publicUrl, token))}</p>
      <p>${t.staff.copyNow}</p>
      <p><a href="${PATH}">${t.staff.back}</a></p>`,
  };
}
