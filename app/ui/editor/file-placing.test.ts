import { expect, test } from 'vitest';
import { withInheritedAccess } from '../../../core/archivelet/inherited-access.ts';
import { NO_END } from '../../../core/record.ts';
import { withAttached } from './file-placing.ts';

/** "paper.pdf:1" is a name and its content, which an embargo may follow. */
function filesOf(list: string) {
  return list.split(' ').map((file) => {
    const [name = '', sha256 = '', embargo] = file.split(':');
    return { name, sha256, type: 'text/plain', size: 1, ...(embargo && { embargo }) };
  });
}

const PUBLISHED = 'a.pdf:1 b.csv:2';

test.each([
  ['a namesake replaces the old file', PUBLISHED, 'a.pdf:3', 'a.pdf:3 b.csv:2'],
  ['it fills the place of one removed first', 'b.csv:2', 'a.pdf:3', 'a.pdf:3 b.csv:2'],
  ['so does a PDF of another name', 'b.csv:2', 'c.pdf:3', 'c.pdf:3 b.csv:2'],
  ['a PDF of another name leads, and drops nothing', PUBLISHED, 'c.pdf:3', `c.pdf:3 ${PUBLISHED}`],
  ['a second new PDF comes last', 'a.pdf:3 b.csv:2', 'c.pdf:4', 'a.pdf:3 b.csv:2 c.pdf:4'],
  ['the same bytes change nothing', PUBLISHED, 'c.pdf:1', PUBLISHED],
])('in a new version, %s', (_, before, added, after) => {
  const files = withAttached(filesOf(before), filesOf(added)[0]!, filesOf(PUBLISHED), true);
  expect(files).toEqual(filesOf(after));
});

test('a file that exists only in the draft is never replaced', () => {
  const files = withAttached(filesOf('a.pdf:3'), filesOf('a.pdf:4')[0]!, filesOf(PUBLISHED), true);
  expect(files.map(({ name }) => name)).toEqual(['a.pdf', 'a (2).pdf']);
});

test.each([
  ['is closed like its namesake', 'a.pdf:1:2999-01-01 b.csv:2', 'a.pdf:3', '2999-01-01'],
  ['is open like its namesake', 'a.pdf:1:2999-01-01 b.csv:2', 'b.csv:3', undefined],
  ['is closed like the same bytes', 'a.pdf:1:2999-01-01 b.csv:2', 'b.csv:1', '2999-01-01'],
  [
    'that may replace any is as closed as any',
    `a.pdf:1:2999-01-01 b.csv:2:${NO_END}`,
    'c.pdf:3',
    NO_END,
  ],
  [
    'follows the draft, where that has opened the published file',
    `a.pdf:1 a.pdf:1:${NO_END}`,
    'c.pdf:3',
    undefined,
  ],
])('a new file %s', (_, known, added, embargo) => {
  expect(withInheritedAccess(filesOf(added)[0]!, filesOf(known)).embargo).toBe(embargo);
});
