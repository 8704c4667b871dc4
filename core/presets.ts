import { DEFAULT_PROFILE, type ExtraField, type Profile } from './community.ts';

/** The part of a profile that a preset replaces. Name, logo and contact stay as they are. */
type Standard = Omit<Profile, 'name' | 'description' | 'logo' | 'accent' | 'contact'>;

function extra(id: string, label: string, more: Partial<ExtraField> = {}): ExtraField {
  return { id, label, kind: 'text', need: 'required', choices: [], ...more };
}

const NOT_IN_A_JOURNAL: Profile['fields'] = {
  review: 'hidden',
  venue: 'hidden',
  volume: 'hidden',
  issue: 'hidden',
  pages: 'hidden',
  arxivId: 'hidden',
};

const STANDARDS = {
  preprints: {},
  reports: {
    fields: {
      ...NOT_IN_A_JOURNAL,
      files: 'required',
      creators: 'required',
      date: 'required',
      abstract: 'recommended',
      subjects: 'recommended',
    },
    extraFields: [
      extra('report-number', 'Report number'),
      extra('institution', 'Institution', { need: 'recommended' }),
      extra('funding', 'Funding', { need: 'optional' }),
    ],
    types: ['report'],
    facets: ['author', 'subject', 'year', 'source', 'readable'],
  },
  theses: {
    fields: {
      ...NOT_IN_A_JOURNAL,
      publisher: 'hidden',
      files: 'required',
      creators: 'required',
      abstract: 'required',
      date: 'required',
      language: 'recommended',
      subjects: 'recommended',
    },
    extraFields: [
      extra('degree', 'Degree', { kind: 'choice', choices: ['Bachelor', 'Master', 'Doctorate'] }),
      extra('institution', 'Institution'),
      extra('supervisor', 'Supervisor', { need: 'recommended' }),
      extra('defended', 'Day of the defence', { kind: 'date', need: 'optional' }),
    ],
    types: ['thesis'],
    fileTypes: ['pdf'],
    caching: ['copy'],
    facets: ['subject', 'language', 'licence', 'year'],
  },
} satisfies Record<string, Partial<Standard>>;

export type Preset = keyof typeof STANDARDS;

export const PRESETS: Record<Preset, string> = {
  preprints: 'General preprints',
  reports: 'Technical reports',
  theses: 'Theses',
};

export function withPreset(profile: Profile, preset: Preset): Profile {
  const { name, description, logo, accent, contact } = profile;
  return { ...DEFAULT_PROFILE, ...STANDARDS[preset], name, description, logo, accent, contact };
}
