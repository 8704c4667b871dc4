import { LIMITS } from '../../../core/limits.ts';
import { DC_ELEMENTS } from '../../../core/metadata/spec.ts';
import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { section } from '../../web/blocks.ts';
import { input, select, textArea, tick, ticks } from '../../web/form-fields.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';
import { typeLabels } from './labels.ts';
import { FIELDS_PATH, needsSection, readNeeds } from './needs.ts';
import { alignRows, filledRows, nameKey, rowAfter } from './own-rows.ts';
import type { ProfilePage } from './profile-page.ts';

function dcChoices(t: Messages): Record<string, string> {
  return {
    '': t.profile.datacite[''],
    ...Object.fromEntries(DC_ELEMENTS.map((name) => [name, `dc:${name}`])),
  };
}

/** Records keep their values under the id, so it is made once and outlasts any change of name. */
function newId(label: string, taken: Set<string>): string {
  const words = label
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z][a-z\d]*/g);
  const stem =
    words?.join('-').slice(0, 30) ?? `field-${Buffer.from(label).toString('hex', 0, 15)}`;
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  taken.add(id);
  return id;
}

/** Folded away, with a summary that says how it is set. */
function reach(context: AdminContext, row: string): Markup {
  const { t, form } = context;
  const types = Object.entries(typeLabels(t)).filter(([type]) =>
    form.all(`${row}-types`).includes(type),
  );
  const [dc, datacite] = [
    form.choice(`${row}-dc`, dcChoices(t)),
    form.choice(`${row}-datacite`, t.profile.datacite),
  ];
  const elements = [dc && `dc:${dc}`, datacite && `datacite:${datacite}`].filter(Boolean);
  const askedOf = types.map(([, label]) => label).join(', ') || t.profile.ofAllTypes;
  const sentAs = elements[0]
    ? t.profile.harvestedAs(new Intl.ListFormat(t.tag).format(elements))
    : t.profile.notMapped;
  const hint = t.profile.typesHint;
  return html`<details class="more">
    <summary>${t.profile.askedOf(askedOf, sentAs)}</summary>
    ${ticks(context, 'checkbox', { name: `${row}-types`, label: t.profile.types, hint }, typeLabels(t))}
    <div class="elements">
      ${select(context, { name: `${row}-dc`, label: t.profile.dcElement }, dcChoices(t))}
      ${select(context, { name: `${row}-datacite`, label: t.profile.dataciteElement }, t.profile.datacite)}
    </div>
  </details>`;
}

function extraRow(given: AdminContext, row: string): Markup {
  const { t, observe } = given;
  const name = given.form.line(`${row}-label`);
  // In a list of what has changed, "Need" alone would not say of which field.
  const context: AdminContext = {
    ...given,
    observe:
      observe &&
      ((key, field) => {
        if (name) observe(key, { ...field, label: t.stale.ofField(name, field.label) });
      }),
  };
  const id = context.form.text(`${row}-id`);
  return html`<fieldset class="card extra">
    <legend>${id ? context.form.text(`${row}-label`) || id : t.profile.addField}</legend>
    <input type="hidden" name="${row}-id" value="${id}" />
    <div class="columns">
      ${input(context, { name: `${row}-label`, label: t.profile.name })}
      ${select(context, { name: `${row}-kind`, label: t.profile.kind }, t.profile.kinds)}
      ${select(context, { name: `${row}-need`, label: t.profile.need }, t.profile.needs)}
    </div>
    <div class="choices">
      ${textArea(context, { name: `${row}-choices`, label: t.profile.choices, hint: t.profile.choicesHint })}
    </div>
    ${reach(context, row)}
    ${id && tick(context, 'checkbox', [`${row}-remove`, 'true'], t.profile.removeField)}
  </fieldset>`;
}

export const FIELD_NEEDS: ProfilePage = {
  path: FIELDS_PATH,
  label: (t) => t.profile.fields,
  lead: (t) => t.profile.fieldsLead,

  fill: ({ fields, extraFields }) => ({
    ...fields,
    ...Object.fromEntries(
      extraFields.flatMap((field, index) =>
        Object.entries({ ...field, choices: field.choices.join('\n') }).map(([part, value]) => [
          `extra-${index}-${part}`,
          value,
        ]),
      ),
    ),
  }),

  align: alignRows,

  fields(context) {
    const { t } = context;
    const rows = filledRows(context.form);
    const last = rows.at(-1);
    const hasNew = last !== undefined && !context.form.text(`${last}-id`);
    if (!hasNew && rows.length < LIMITS.extraFields) rows.push(rowAfter(last));
    return [
      needsSection(context),
      section(
        t.profile.ownFields,
        html`<p>${t.profile.ownFieldsHint}</p>`,
        rows.map((row) => extraRow(context, row)),
      ),
    ];
  },

  read(t, form, profile) {
    const rows = filledRows(form).filter((row) => !form.has(`${row}-remove`));
    // Every object seems to have the last two, so the schema refuses them.
    const taken = new Set([...profile.extraFields.map(({ id }) => id), 'constructor', 'prototype']);
    const extraFields = rows.map((row) => {
      const [label, kind] = [
        form.line(`${row}-label`),
        form.choice(`${row}-kind`, t.profile.kinds),
      ];
      const types = form.all(`${row}-types`);
      const dc = form.choice(`${row}-dc`, dcChoices(t));
      const datacite = form.choice(`${row}-datacite`, t.profile.datacite);
      return {
        id: form.text(`${row}-id`) || newId(label, taken),
        label,
        kind,
        need: form.choice(`${row}-need`, t.profile.needs),
        choices: kind === 'choice' ? form.rows(`${row}-choices`) : [],
        ...(types.length > 0 && { types }),
        ...(dc && { dc }),
        ...(datacite && { datacite }),
      };
    });
    const names = extraFields.map(({ label }) => nameKey(label));
    const namesakes = rows.filter(
      (_row, index) => names[index] && names.indexOf(names[index]) < index,
    );
    return {
      mistakes: Object.fromEntries(namesakes.map((row) => [`${row}-label`, t.profile.nameTaken])),
      values: {
        fields: readNeeds(t, form, profile),
        extraFields,
      },
      fieldAt([, index, part = 'choices']) {
        const row = rows[Number(index)];
        return row ? `${row}-${part === 'choices' ? part : 'label'}` : '';
      },
    };
  },
};
