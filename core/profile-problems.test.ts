import { expect, test } from 'vitest';
import { DEFAULT_PROFILE, needOf, RULED_FIELDS, readProfile, writeProfile } from './community.ts';
import { blankMetadata, type Metadata } from './metadata/metadata.ts';
import { tidyMetadata } from './metadata/tidy.ts';
import { PRESETS, withPreset } from './presets.ts';
import { lacking, problemsOf } from './profile-problems.ts';
import { firstVersion } from './record.ts';

const tidied = (given: Partial<Metadata>) =>
  tidyMetadata({ ...blankMetadata(), title: 'T', ...given });
const problems = (given: Partial<Metadata>) => problemsOf(firstVersion(tidied(given)));

test('a title is all that is required', () => {
  expect(problems({})).toEqual([]);
  expect(problems({ title: ' \n' })).toEqual([{ path: 'metadata.title', kind: 'required' }]);
});

test('identifiers are taken as people paste them', () => {
  const creators = [{ name: 'A', orcid: 'https://orcid.org/000000021694233x', affiliation: '' }];
  expect(
    tidied({ creators, doi: ' https://doi.org/10.1000/a%3Cb+c ', arxivId: 'arXiv:2101.00010v2' }),
  ).toMatchObject({
    creators: [{ orcid: '0000-0002-1694-233X' }],
    doi: '10.1000/a<b+c',
    arxivId: '2101.00010v2',
  });
});

test.each([
  [{ date: '2023-02-29' }, 'metadata.date'],
  [{ url: 'javascript:alert(1)' }, 'metadata.url'],
  [
    { creators: [{ name: 'A', orcid: '0000-0002-1825-0098', affiliation: '' }] },
    'metadata.creators.0.orcid',
  ],
])('%j is invalid', (given, path) => {
  expect(problems(given)).toEqual([{ path, kind: 'invalid' }]);
});

test('text past a limit names the limit', () => {
  expect(problems({ abstract: 'a'.repeat(50_001) })).toEqual([
    { path: 'metadata.abstract', kind: 'too-long', limit: 50_000 },
  ]);
});

test('a profile names each thing that a record lacks or may not have', () => {
  const profile = {
    ...withPreset(DEFAULT_PROFILE, 'theses'),
    subjects: ['Optics'],
    licences: ['MIT'],
    maxFileBytes: 10,
    maxFiles: 1,
  };
  const grade = {
    id: 'grade',
    label: 'Grade',
    kind: 'choice',
    need: 'optional',
    choices: ['Pass'],
  };
  profile.extraFields = [...profile.extraFields, grade];
  const file = { name: 'a.PDF', type: 'application/pdf', size: 10, sha256: 'a'.repeat(64) };
  const extra = { grade: 'Wizard', defended: 'May' };
  const bad = firstVersion(tidied({ subjects: ['Magic'], licence: 'CC0-1.0', extra }), [
    { ...file, size: 11 },
    { ...file, name: 'a.pdf.exe' },
  ]);
  const found = problemsOf({ ...bad, caching: 'link' }, profile);
  expect(Object.fromEntries(found.map(({ path, kind }) => [path, kind]))).toEqual({
    'metadata.creators': 'required',
    'metadata.abstract': 'required',
    'metadata.date': 'required',
    'metadata.degree': 'required',
    'metadata.institution': 'required',
    'metadata.type': 'not-allowed',
    'metadata.subjects': 'not-allowed',
    'metadata.licence': 'not-allowed',
    'metadata.extra.grade': 'not-allowed',
    'metadata.extra.defended': 'invalid',
    'files.0.size': 'too-long',
    'files.1.name': 'not-allowed',
    files: 'too-long',
    caching: 'not-allowed',
  });

  const metadata = tidied({
    type: 'thesis',
    creators: [{ name: 'A', orcid: '', affiliation: '' }],
    abstract: 'B',
    date: '2020',
    subjects: ['optics'],
    degree: 'master',
    institution: 'C',
  });
  const good = firstVersion(metadata, [file]);
  expect(problemsOf(good, profile)).toEqual([]);
  expect(lacking(good, profile, 'recommended')).toEqual([
    'metadata.language',
    'metadata.contributors',
  ]);
});

test("a first release's profile stays as it is, and asks for no field twice", () => {
  const extraFields = ['Degree', 'Institution', 'Supervisor', 'Report number', 'Funding'].map(
    (label) => ({
      id: label.toLowerCase().replace(' ', '-'),
      label,
      kind: 'text',
      need: 'required',
      choices: [],
    }),
  );
  const profile = readProfile(
    JSON.stringify({ format: 'kepler-profile', version: 1, extraFields }),
  );
  expect(profile).toEqual({ ...DEFAULT_PROFILE, extraFields });
  const hidden = (given) =>
    RULED_FIELDS.filter((field) => needOf(given, field, 'thesis') === 'hidden');
  expect(hidden(profile)).toEqual([
    'degree',
    'institution',
    'contributors',
    'reportNumber',
    'funding',
  ]);
  expect(hidden({ ...profile, fields: { degree: 'optional' } })).not.toContain('degree');
});

test.each(Object.keys(PRESETS))('the %s preset survives export and import', (preset) => {
  const profile = withPreset({ ...DEFAULT_PROFILE, name: 'Ours' }, preset);
  expect(readProfile(writeProfile(profile))).toEqual(profile);
});

test.each([
  [{ version: 3 }, 'newer Kepler'],
  [{ format: 'other' }, 'no Kepler profile'],
  [{ accent: 'red;}' }, 'at accent'],
  [{ logo: 'data:image/svg+xml;base64,AAAA' }, 'PNG, JPEG or WebP'],
  [{ feilds: {} }, 'at feilds'],
  [
    { extraFields: [{ id: 'a', label: 'A', kind: 'choice' }] },
    'at extraFields.0. Give some choices',
  ],
])('a profile file with %j is refused, with the cause', (given, cause) => {
  const file = JSON.stringify({ format: 'kepler-profile', version: 1, ...given });
  expect(() => readProfile(file)).toThrow(cause);
});
