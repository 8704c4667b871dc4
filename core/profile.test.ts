import { expect, test } from 'vitest';
import { problemsOf, tidyMetadata } from './profile.ts';
import { blankMetadata, firstVersion, type Metadata } from './record.ts';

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
