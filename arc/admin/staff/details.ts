import * as v from 'valibot';
import { ContactSchema } from '../../../core/identity.ts';
import { DOCUMENT_TYPE_IDS } from '../../../core/vocabulary.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { facetKey } from '../../search/facets/values.ts';
import { isLimited, type Person } from '../../staff/person.ts';
import { LOST_SUBJECT } from '../../staff/staff.ts';
import { input, select, textArea, ticks } from '../../web/form-fields.ts';
import { Mistakes } from '../../web/form.ts';
import { quoted, shortened } from '../../messages/formats.ts';
import { CATALOGUES } from '../../messages/languages.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';
import { typeLabels } from '../profile/labels.ts';
import { nameKey } from '../profile/own-rows.ts';

const MAX_NAME = 200;
const MAX_SUBJECTS = 500;

export const LANGUAGES = Object.fromEntries(
  Object.entries(CATALOGUES).map(([language, { ownName }]) => [language, ownName]),
);

/** Their role, with any subjects and types that they are limited to. */
export function dutyOf(t: Messages, person: Person): string {
  const role = t.staff.roles[person.role].name;
  if (!isLimited(person)) return role;
  const subjects = person.subjects.map((s) => (s.startsWith(LOST_SUBJECT) ? t.staff.lost : s));
  const limits = [subjects, person.types.map(t.type)].filter((list) => list.length > 0);
  return t.staff.limited(role, limits.map((list) => shortened(list.join(', '), 200)).join('; '));
}

export function detailFields(context: AdminContext): Fragment {
  const { t } = context;
  const roles = Object.entries(t.staff.roles).map(([role, { name, may }]): [string, Fragment] => [
    role,
    html`${name} <span class="hint">${may}</span>`,
  ]);
  const isSet = context.form.line('subjects') !== '' || context.form.all('types').length > 0;
  return html`<div class="person">
    ${input(context, { name: 'name', label: t.staff.name, hint: t.staff.nameHint, attributes: { required: 'required', maxlength: MAX_NAME } })}
    ${input(context, { name: 'email', label: t.staff.email, hint: t.staff.emailHint, attributes: { inputmode: 'email' } })}
    ${select(context, { name: 'language', label: t.staff.language }, LANGUAGES)}
    ${ticks(context, 'radio', { name: 'role', label: t.staff.role }, Object.fromEntries(roles))}
    <details class="more limits" ${isSet && 'open'}>
      <summary>${t.staff.limit}</summary>
      ${textArea(context, { name: 'subjects', label: t.browse.subjects, hint: t.staff.subjectsHint })}
      ${ticks(context, 'checkbox', { name: 'types', label: t.profile.types, hint: t.profile.tickNone }, typeLabels(t))}
    </details>
  </div>`;
}

/** A misspelt subject would leave a queue empty for good, so one that the profile lacks is refused. */
function subjectsFault({ t, community }: AdminContext, subjects: string[], had: string[]): string {
  if (subjects.length > MAX_SUBJECTS) return t.staff.tooManySubjects(MAX_SUBJECTS);
  const vocabulary = community.profile.subjects;
  const known = new Set([...vocabulary, ...had].map((subject) => facetKey('subject', subject)));
  const unknown = subjects.find((subject) => !known.has(facetKey('subject', subject)));
  return unknown && vocabulary.length > 0 ? t.staff.unknownSubject(quoted(t, unknown)) : '';
}

export function detailsIn(context: AdminContext, before?: Person): Omit<Person, 'id'> {
  const { t, form, staff } = context;
  const [name, email] = [form.line('name'), form.line('email').normalize('NFKC')];
  const role = form.choice('role', t.staff.roles);
  const reviews = role === 'reviewer';
  const subjects = reviews ? [...new Set(form.rows('subjects'))] : [];
  const types = DOCUMENT_TYPE_IDS.filter((type) => reviews && form.all('types').includes(type));
  const others = staff.all().filter(({ id }) => id !== before?.id);
  const names = [
    ...others.map((other) => other.name),
    ...Object.values(CATALOGUES).map(({ admin }) => admin.operator),
  ];
  const mistakes: Record<string, string> = {};
  if (!name || name.length > MAX_NAME) mistakes.name = t.admission.giveName(MAX_NAME);
  else if (names.map(nameKey).includes(nameKey(name))) mistakes.name = t.staff.nameTaken;
  if (email && !v.is(ContactSchema.entries.email, email)) mistakes.email = t.staff.giveEmail;
  const fault = subjectsFault(context, subjects, before?.subjects ?? []);
  if (fault) mistakes.subjects = fault;
  if (Object.keys(mistakes).length > 0) throw new Mistakes(mistakes);
  return { name, email, role, subjects, types, language: form.choice('language', LANGUAGES) };
}
