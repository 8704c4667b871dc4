import { LIMITS } from '../../../core/limits.ts';
import { LICENCES } from '../../../core/vocabulary.ts';
import { xml as html } from '../../../core/xml/markup.ts';
import { section } from '../../web/blocks.ts';
import { input, textArea, ticks } from '../../web/form-fields.ts';
import { typeLabels } from './labels.ts';
import type { ProfilePage } from './profile-page.ts';

const MB = 1024 ** 2;

export const VOCABULARIES: ProfilePage = {
  path: '/profile/vocabularies',
  label: (t) => t.profile.vocabularies,
  lead: (t) => t.profile.vocabulariesLead,

  fill: ({ subjects, types, licences, facets }) => ({
    subjects: subjects.join('\n'),
    types,
    licences,
    facets,
  }),

  fields: (context) => {
    const { t } = context;
    return [
      textArea(context, {
        name: 'subjects',
        label: t.browse.subjects,
        hint: t.profile.subjectsHint,
        attributes: { rows: 8 },
      }),
      ticks(
        context,
        'checkbox',
        { name: 'types', label: t.profile.types, hint: t.profile.tickNone },
        typeLabels(t),
      ),
      ticks(
        context,
        'checkbox',
        {
          name: 'licences',
          label: t.profile.licences,
          hint: t.profile.licencesHint,
        },
        Object.fromEntries(LICENCES.map(({ id, label }) => [id, label])),
      ),
      ticks(
        context,
        'checkbox',
        { name: 'facets', label: t.profile.filters },
        { ...t.search.facets, readable: t.search.readable },
      ),
    ];
  },

  read: (_t, form) => ({
    values: {
      subjects: form.rows('subjects'),
      types: form.all('types'),
      licences: form.all('licences'),
      facets: form.all('facets'),
    },
  }),
};

export const FILES: ProfilePage = {
  path: '/profile/files',
  label: (t) => t.profile.files,
  lead: (t) => t.profile.filesLead,

  fill: ({ fileTypes, caching, holdsEmbargoed, maxFileBytes, maxFiles, maxRecords }) => ({
    fileTypes: fileTypes.join(', '),
    caching,
    holdsEmbargoed: holdsEmbargoed ? 'true' : '',
    maxFileBytes: String(maxFileBytes / MB),
    maxFiles: String(maxFiles),
    maxRecords: String(maxRecords),
  }),

  fields: (context) => {
    const { t } = context;
    return [
      input(context, {
        name: 'fileTypes',
        label: t.profile.fileTypes,
        hint: t.profile.fileTypesHint,
      }),
      ticks(
        context,
        'checkbox',
        {
          name: 'caching',
          label: t.profile.cachingChoice,
          hint: t.profile.cachingHint,
        },
        t.profile.caching,
      ),
      ticks(
        context,
        'checkbox',
        { name: 'holdsEmbargoed', label: t.profile.embargoes, hint: t.profile.embargoesHint },
        { true: t.profile.holdsEmbargoed },
      ),
      section(
        t.profile.limits,
        html`<div class="columns">
          ${input(context, { name: 'maxFileBytes', label: t.profile.maxFileBytes, attributes: { type: 'number', step: 'any' } })}
          ${input(context, { name: 'maxFiles', label: t.profile.maxFiles, attributes: { type: 'number' } })}
          ${input(context, { name: 'maxRecords', label: t.profile.maxRecords, attributes: { type: 'number' } })}
        </div>`,
      ),
    ];
  },

  read(t, form) {
    const maxFileBytes = Math.round(Number(form.text('maxFileBytes')) * MB);
    const fits = maxFileBytes >= 1 && maxFileBytes <= LIMITS.fileBytes;
    return {
      values: {
        fileTypes: form
          .text('fileTypes')
          .split(/[\s,;]+/)
          .filter(Boolean),
        caching: form.all('caching'),
        holdsEmbargoed: form.text('holdsEmbargoed') === 'true' || undefined,
        maxFileBytes,
        maxFiles: Number(form.text('maxFiles')),
        maxRecords: Number(form.text('maxRecords')),
      },
      mistakes: fits ? undefined : { maxFileBytes: t.profile.giveSize(LIMITS.fileBytes / MB) },
    };
  },
};
