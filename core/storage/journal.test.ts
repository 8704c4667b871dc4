import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '../../e2e/support/operator.ts';
import { Journal } from './journal.ts';

function begun() {
  const journal = new Journal<string>(fs, join(testFolder(), 'journal/test.jsonl'));
  journal.create(1);
  const since = (position) => {
    const { entries, whole } = journal.unapplied(position);
    return { events: entries.flatMap(({ events }) => events), whole };
  };
  return { journal, since, first: journal.append(undefined, 10, ['a']) };
}

test('a database gets exactly the entries after its own, whatever their times', () => {
  const { journal, since, first } = begun();
  const last = journal.append(journal.append(first, 5, ['b', 'é'.repeat(1_000_000)]), 5, ['c']);
  expect(since(first).events.map((event) => event[0])).toEqual(['b', 'é', 'c']);
  expect([since(undefined).events.length, since(last)]).toEqual([4, { events: [], whole: true }]);
});

test('an entry whose transaction was rolled back, or that a crash cut short, does not count', () => {
  const { journal, since, first } = begun();
  journal.append(first, 11, ['rolled back']);
  fs.appendFileSync(journal.path, '{"id":"cut sh');
  journal.append(first, 12, ['b']);
  expect(since(first)).toEqual({ events: ['b'], whole: true });
});

test('a gap, or a journal that does not reach back, is told', () => {
  const { journal, since, first } = begun();
  journal.append({ id: 'lost', time: 11 }, 12, ['c']);
  expect(since(first)).toEqual({ events: ['c'], whole: false });
  expect(since({ id: 'unknown', time: 11 })).toEqual({ events: ['c'], whole: false });
  expect(since({ id: 'later', time: 99 })).toEqual({ events: [], whole: false });
});

test('a newer journal, another file and a missing one are refused', () => {
  const { journal, first } = begun();
  fs.appendFileSync(journal.path, '{"format":"kepler-journal","version":2,"started":1}\n');
  expect(() => journal.since(first)).toThrow('newer Kepler');
  fs.writeFileSync(journal.path, 'Dear diary\n');
  expect(() => journal.since(first)).toThrow('not a journal');
  fs.rmSync(journal.path);
  expect(() => journal.append(first, 11, ['b'])).toThrow('has gone');
});
