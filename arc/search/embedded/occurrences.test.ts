import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testFolder } from '../../../e2e/support/operator.ts';
import { Database } from '../../catalogue/database.ts';
import { TEXT_FIELDS } from '../fields.ts';
import { capped, countIn, FIRST_FREE, MASKS, ONCE } from './fts5/counts.ts';
import { OverBudget } from './fts5/segments.ts';
import { OccurrenceReader } from './occurrences.ts';
import { WordIndex } from './word-index.ts';

const WORDS = [
  'a',
  'ab',
  'abc',
  'abcd',
  'abcde',
  'abd',
  'b',
  '0de0b',
  'язык',
  '语',
  'x'.repeat(90),
];
const LAST_ID = 20_000;

const word = fc.constantFrom(...WORDS);
const text = fc.oneof(
  fc.array(word, { maxLength: 6 }),
  fc.array(word, { minLength: 140, maxLength: 300 }).map((words) => words.toSorted()),
);
const id = fc.oneof(fc.integer({ min: 1, max: 25 }), fc.constantFrom(200, LAST_ID));
const step = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(id, fc.tuple(...TEXT_FIELDS.map(() => text))) },
  { weight: 1, arbitrary: fc.tuple(id) },
  // A merge of so few pages stops in the middle of its segments.
  { weight: 2, arbitrary: fc.constantFrom(1, 2, -1, -3, 30) },
);

const LIMITS = [...MASKS].map((mask) => countIn(mask, mask));

/** By record and field, from threes of those and a count. */
function summed(numbers) {
  const sums = {};
  for (let at = 0; at < numbers.length; at += 3) {
    const [record, place, count] = numbers.slice(at, at + 3);
    const key = `${record} ${place}`;
    if (count > 0) sums[key] = Math.min((sums[key] ?? 0) + count, LIMITS[place]);
  }
  return sums;
}

function read(...lists) {
  const [numbers, batch] = [[], new Int32Array(40)];
  for (const list of lists)
    for (let length; (length = list?.fill(batch));)
      for (let at = 0; at < length; at += 2)
        MASKS.forEach((mask, place) =>
          numbers.push(batch[at], place, countIn(batch[at + 1], mask)),
        );
  return summed(numbers);
}

test('words, beginnings and phrases are found where they stand, through deletions and half-done merges', () => {
  const folder = testFolder();
  let run = 0;
  const agrees = (steps, phrase) => {
    const database = new Database(join(folder, `${run++}.sqlite`));
    const command = (name, value) =>
      database.run('INSERT INTO words (words, rank) VALUES (?, ?)', name, BigInt(value));
    database.exec('PRAGMA synchronous = OFF');
    // Small pages, so that terms, records and positions all straddle them.
    command('pgsz', 64);
    const [index, held] = [new WordIndex(database), new Map()];
    const counted = (stands) =>
      summed(
        [...held].flatMap(([record, fields]) =>
          fields.flatMap((words, place) =>
            words.flatMap((_, at) => (stands(words, at) ? [record, place, 1] : [])),
          ),
        ),
      );
    for (const [n, each] of steps.entries()) {
      if (typeof each === 'number') command('merge', each);
      else {
        const [record, fields] = each;
        if (held.delete(record)) index.remove(record);
        if (!fields) continue;
        held.set(record, fields);
        index.add(
          record,
          fields.map((words) => words.join(' ')),
        );
      }
      if (typeof each !== 'number' && n < steps.length - 1) continue;
      const reader = new OccurrenceReader(database, LAST_ID);
      const found = reader.ofWords([...WORDS, 'aa', 'zz']);
      for (const sought of [...WORDS, 'aa', 'zz'])
        expect(read(found.get(sought))).toEqual(counted((w, at) => w[at] === sought));
      expect(read(...reader.ofBeginning('ab'))).toEqual(counted((w, at) => /^ab./.test(w[at])));
      const isGerman = Object.keys(counted((w, at) => w[at] === '0de0b')).length > 0;
      // A deleted record's stems may still be there, which only costs time.
      if (isGerman) expect(reader.languages).toContain('de');
      expect(reader.languages.filter((language) => language !== 'de')).toEqual([]);
      for (const dropped of ['ᦰᦰᦰ', 'aᦰᦰ'])
        expect(read(...reader.ofBeginning(dropped))).toEqual({});
      expect(read(reader.ofPhrase(phrase))).toEqual(
        counted((w, at) => phrase.every((part, next) => w[at + next] === part)),
      );
    }
    database.close();
  };
  const steps = fc.array(step, { minLength: 20, maxLength: 50 });
  const phrase = fc.array(word, { minLength: 2, maxLength: 3 });
  fc.assert(fc.property(steps, phrase, agrees), { seed: 1619, numRuns: 12, endOnFailure: true });
});

test('a search stops once it has read as much as it may', () => {
  const database = new Database(join(testFolder(), 'catalogue.sqlite'));
  new WordIndex(database).add(
    1,
    TEXT_FIELDS.map(() => 'to be '.repeat(1000)),
  );
  const reader = new OccurrenceReader(database, 1, 20_000);
  expect(read(reader.ofPhrase(['to', 'be']))['1 0']).toBe(LIMITS[0]);
  expect(() => reader.ofPhrase(['be', 'to'])).toThrow(OverBudget);
  database.close();
});

test('a count that passes its limit stays there, and touches no other count or mark', () => {
  for (const [place, mask] of MASKS.entries()) {
    const others = (ONCE.reduce((all, once) => all | once) & ~mask) | FIRST_FREE;
    for (const added of [ONCE[place], mask])
      expect(capped(others + mask + added)).toBe(others + mask);
  }
});

test('a language is known whose first stem begins a step of a merge', () => {
  const database = new Database(join(testFolder(), 'catalogue.sqlite'));
  const index = new WordIndex(database);
  database.exec("INSERT INTO words (words, rank) VALUES ('automerge', 0)");
  for (let record = 0; record < 1200;)
    database.transaction(() => {
      do index.add(++record, [`${'0 '.repeat(800)}0de0haus zebra`, '', '', '', '', '']);
      while (record % 300 > 0);
    });
  for (const _ of [1, 2]) database.exec("INSERT INTO words (words, rank) VALUES ('merge', -200)");
  expect(database.number("SELECT 1 FROM words_idx WHERE term = CAST('00de0haus' AS BLOB)")).toBe(1);
  expect(new OccurrenceReader(database, 1200).languages).toEqual(['de']);
  database.close();
});
