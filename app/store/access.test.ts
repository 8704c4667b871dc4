import { expect, test } from 'vitest';
import type { Content } from '../../core/record.ts';
import { dataFile, entryOf, paper } from '../../e2e/support/papers.ts';
import { disputesAccess, withCurrentAccess } from './access.ts';
import type { Access, Draft } from './database.ts';
import { draftOf } from './drafts.ts';

function record({ embargo = '', caching = null }: Partial<Access>, rest: Partial<Content> = {}) {
  return paper('Notes', { embargo, caching: caching ?? 'copy', inheritsCaching: !caching, ...rest })
    .content;
}

function choosing(draft: Draft, access: Partial<Access>): Draft {
  const { embargo = draft.version.embargo, caching = draft.caching } = access;
  return { ...draft, caching, version: { ...draft.version, embargo } };
}

function outcome(draft: Draft, now: Content) {
  const { version, caching } = withCurrentAccess(draft, now);
  return { embargo: version.embargo, caching };
}

const OPEN: Access = { embargo: '', caching: null };
const CLOSED: Access = { embargo: '2999-01-31', caching: 'link' };
const SOONER: Access = { embargo: '2998-01-31', caching: 'popular' };

test.each<[string, Access, Partial<Access>, Access, Access, boolean]>([
  ['keeps what was set meanwhile', OPEN, {}, CLOSED, CLOSED, false],
  ['does not bring back what was lifted meanwhile', CLOSED, {}, OPEN, OPEN, false],
  ['sets what it chose', OPEN, CLOSED, OPEN, CLOSED, false],
  ['lifts what it chose to lift', CLOSED, OPEN, CLOSED, OPEN, false],
  [
    'takes each choice apart',
    OPEN,
    { caching: 'link' },
    { ...CLOSED, caching: null },
    CLOSED,
    false,
  ],
  ['agrees with the same change', OPEN, CLOSED, CLOSED, CLOSED, false],
  ['disputes another change', OPEN, SOONER, CLOSED, SOONER, true],
])('a draft %s', (_, began, chosen, now, expected, disputed) => {
  const draft = choosing(draftOf('id', record(began)), chosen);
  expect(outcome(draft, record(now))).toEqual(expected);
  expect(disputesAccess(draft, record(now))).toBe(disputed);
});

test('an author who has seen the new choices can lift them', () => {
  const shown = withCurrentAccess(draftOf('id', record(OPEN)), record(CLOSED));
  expect(outcome(choosing(shown, OPEN), record(CLOSED))).toEqual(OPEN);
});

test('a draft that a conflict set aside takes the stricter of both sides', () => {
  const setAside = (access: Access) => ({ ...draftOf('id', record(access)), began: null });
  expect(outcome(setAside(CLOSED), record(OPEN))).toEqual(CLOSED);
  expect(outcome(setAside(OPEN), record(CLOSED))).toEqual(CLOSED);
  expect(outcome(setAside(SOONER), record(CLOSED))).toEqual(CLOSED);
});

test('an open new version does not release the embargoed file of an older draft', () => {
  const first = record(CLOSED, { files: [entryOf(dataFile('secret.txt'))] });
  const second = record(OPEN, { files: [entryOf(dataFile('open.txt'))], earlier: [first] });
  expect(outcome(draftOf('id', first), second).embargo).toBe(CLOSED.embargo);
});
