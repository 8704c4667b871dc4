// The need of each standard field: for all types of work, and on a page for each type.
import {
  type Field,
  type Need,
  needOf,
  type Profile,
  RULED_FIELDS,
  standInFor,
} from '../../../core/community.ts';
import { specOf } from '../../../core/metadata/metadata.ts';
import { isFor } from '../../../core/metadata/spec.ts';
import { DOCUMENT_TYPE_IDS, type DocumentType } from '../../../core/vocabulary.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { section } from '../../web/blocks.ts';
import { select } from '../../web/form-fields.ts';
import type { Form } from '../../web/form.ts';
import { quoted } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';
import { fieldLabel } from './labels.ts';
import type { ProfilePage } from './profile-page.ts';

export const FIELDS_PATH = '/profile/fields';

/** The first is what holds where the profile says nothing, and is not stored. */
function choicesFor(
  t: Messages,
  profile: Profile,
  field: Field,
  type?: DocumentType,
): Record<string, string> {
  if (type) {
    const usual = needOf({ ...profile, fieldsByType: {} }, field, type);
    return { '': t.profile.asForAll(t.profile.needs[usual]), ...t.profile.needs };
  }
  const own = standInFor(profile, field);
  return own ? { '': t.profile.leftTo(quoted(t, own.label)), ...t.profile.needs } : t.profile.needs;
}

export function readNeeds(
  t: Messages,
  form: Form,
  profile: Profile,
  type?: DocumentType,
): Record<string, Need> {
  return Object.fromEntries(
    RULED_FIELDS.flatMap((field) => {
      const choices = choicesFor(t, profile, field, type);
      const need = form.choice(field, choices);
      return need === Object.keys(choices)[0] ? [] : [[field, need as Need]];
    }),
  );
}

function isUsual(field: Field, type?: DocumentType): boolean {
  if (field === 'files') return true;
  const { first, folded } = specOf(field);
  return type ? isFor(first, type) || isFor(folded, type) : first === 'all';
}

function typeLinks(
  t: Messages,
  { types, fieldsByType = {} }: Profile,
  current?: DocumentType,
): Markup {
  const link = (type?: DocumentType): Fragment => {
    const count = Object.keys((type && fieldsByType[type]) ?? {}).length;
    const allowed = !type || types.length === 0 || types.includes(type);
    const note = count > 0 && html` <span class="muted">${t.profile.rulesSet(count)}</span>`;
    return (
      (allowed || count > 0 || type === current) &&
      html`<a
        href="/admin${FIELDS_PATH}${type && `/${type}`}"
        aria-current="${String(type === current)}"
        >${type ? t.type(type) : t.profile.allTypes}${note}</a
      >`
    );
  };
  return html`<nav class="pills" aria-label="${t.profile.type}">
    ${[undefined, ...DOCUMENT_TYPE_IDS].map((type) => link(type))}
  </nav>`;
}

/** A field that such a work rarely has is folded away, until the profile says something of it. */
export function needsSection(context: AdminContext, type?: DocumentType): Fragment {
  const { t } = context;
  const { profile } = context.community;
  const ruled = (type ? profile.fieldsByType?.[type] : profile.fields) ?? {};
  const isShown = (field: Field): boolean =>
    isUsual(field, type) || (ruled[field] ?? 'hidden') !== 'hidden';
  const grid = (fields: Field[]): Markup =>
    html`<div class="columns needs">
      ${fields.map((name) => select(context, { name, label: fieldLabel(t, name) }, choicesFor(t, profile, name, type)))}
    </div>`;
  const others = RULED_FIELDS.filter((field) => !isShown(field));
  const hidden = others.filter((field) => ruled[field]).length;
  return section(
    t.profile.standardFields,
    typeLinks(t, profile, type),
    grid(RULED_FIELDS.filter(isShown)),
    others.length > 0 &&
      html`<details class="more">
        <summary>
          ${hidden > 0 ? t.profile.moreHidden(others.length, hidden) : t.profile.more(others.length)}
        </summary>
        ${grid(others)}
      </details>`,
  );
}

export const NEEDS_BY_TYPE: ProfilePage[] = DOCUMENT_TYPE_IDS.map((type) => ({
  path: `${FIELDS_PATH}/${type}`,
  under: FIELDS_PATH,
  label: (t) => t.profile.fieldsOfType(quoted(t, t.type(type))),
  lead: (t) => t.profile.fieldsOfTypeLead(quoted(t, t.type(type))),
  fill: ({ fieldsByType }) => ({ ...fieldsByType?.[type] }),
  fields: (context) => needsSection(context, type),
  read(t, form, profile) {
    const all = Object.entries({
      ...profile.fieldsByType,
      [type]: readNeeds(t, form, profile, type),
    });
    const given = all.filter(([, needs]) => Object.keys(needs).length > 0);
    return { values: { fieldsByType: given[0] && Object.fromEntries(given) } };
  },
}));
