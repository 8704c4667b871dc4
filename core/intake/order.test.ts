import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import {
  drop,
  type Dropped,
  entry,
  file,
  fromBackup,
  planFor,
} from '../../e2e/support/importing.ts';
import { canonical } from '../metadata/canonical.ts';
import { publish } from '../archivelet/publishing.ts';
import { personNamed } from '../metadata/metadata.ts';
import { embargoOn, NO_END } from '../record.ts';
import { heldIn } from './library.ts';
import { altersWork } from './outcome.ts';

const KINDS = [
  'named',
  'doi',
  'title',
  'two files',
  'preprint',
  'chapters',
  'two exports',
  'stray',
  'untitled',
  'namesake',
] as const;

const works = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    embargo: fc.constantFrom('', '', '2999-01-01', NO_END),
    exports: fc.tuple(fc.nat(2), fc.nat(2)),
  }),
  { minLength: 1, maxLength: 4 },
);
type Works = typeof works extends fc.Arbitrary<infer T> ? T : never;

/** The entries of one kind of work, and the files of each. The first entry has the restriction. */
function made({ kind, embargo }: Works[number], n: number) {
  const [title, doi] = [`Work number ${n}`, `10.1234/w${n}`];
  const read = {
    title: `Misread ${n}`,
    date: '1999',
    creators: [personNamed('A Guess')],
    abstract: 'Guessed',
  };
  const pdf = (name: string, stated = {}) => file(`${name}${n}.pdf`, { ...read, ...stated });
  const one = (more = {}) => entry({ title, embargo, ...more });
  const other = (more = {}) => entry({ title, ...more });
  const [a, b] = [{ names: [`/home/jane/a${n}.pdf`] }, { names: [`b${n}.pdf`] }];
  const chapter = { type: 'bookPart', doi };
  const all = {
    named: [[one(a), pdf('a')]],
    doi: [[one({ doi }), pdf('a', { doi })]],
    title: [[one(), pdf('a', { title })]],
    'two files': [[one({ names: [`b${n}.pdf`, `a${n}.csv`] }), pdf('b'), file(`a${n}.csv`)]],
    preprint: [
      [one({ ...a, type: 'preprint' }), pdf('a', { title })],
      [other({ ...b, doi, venue: 'Sea Letters' }), pdf('b', { title, doi })],
    ],
    chapters: [
      [one({ ...a, ...chapter }), pdf('a', { doi })],
      [other({ ...b, ...chapter, title: `Sequel ${n}` }), pdf('b', { doi })],
    ],
    'two exports': [[one({ doi, abstract: 'Told' }), pdf('a')], [other({ ...a, venue: 'Sea' })]],
    stray: [[undefined, pdf('a')]],
    untitled: [[one({ ...a, title: '', url: `https://example.org/${n}` }), pdf('a')]],
    namesake: [[one({ names: [`${n}/full.pdf`] }), file('full.pdf', { ...read, title }, title)]],
  };
  return all[kind] as [ReturnType<typeof entry> | undefined, ...ReturnType<typeof file>[]][];
}

function droppedOf(given: Works): Dropped[] {
  const exports: ReturnType<typeof entry>[][] = [[], [], []];
  const files = given.flatMap((work, n) =>
    made(work, n).flatMap(([its, ...own], k) => {
      if (its) exports[work.exports[k]].push(its);
      return own;
    }),
  );
  return [...exports.filter(({ length }) => length > 0), ...files];
}

/** What the library comes to once all that can be published is. */
async function ending({ store }: MemoryArchivelet) {
  await publish(store, [...store.drafts.keys()]);
  expect([...store.missing]).toEqual([]);
  return heldIn(store)
    .map(({ draft, version }) => {
      const files = version.files.map((each) => [each.name, each.sha256, embargoOn(each, version)]);
      return canonical([draft ? 'waits' : 'published', version.metadata, files, version.embargo]);
    })
    .sort();
}

const stories = works.chain((given) => {
  const all = droppedOf(given);
  const { length } = all;
  const after = fc.constantFrom(
    'more',
    'publish',
    'keep',
    'publish and restore',
    'keep and restore',
  );
  return fc.record({
    given: fc.constant(given),
    order: fc.shuffledSubarray([...all.keys()], { minLength: length }),
    afterEach: fc.array(after, { minLength: length, maxLength: length }),
  });
});

test('files and bibliographies give the same records in any order and in any number of drops', async () => {
  const property = fc.asyncProperty(stories, async ({ given, order, afterEach }) => {
    const all = droppedOf(given);
    const together = await MemoryArchivelet.create();
    await drop(together, all);

    let device = await MemoryArchivelet.create();
    let waiting: Dropped[] = [];
    for (const [step, index] of order.entries()) {
      waiting.push(all[index]);
      const then = afterEach[step];
      if (then === 'more' && step < order.length - 1) continue;
      await drop(device, waiting, { publishing: then.startsWith('publish') });
      waiting = [];
      if (then.endsWith('restore')) device = await fromBackup(device);
    }
    for (const [n, work] of given.entries()) {
      const [[its, ...files]] = made(work, n);
      if (!its?.embargo) continue;
      for (const each of files) expect(await device.offers(device.home, each)).toBe(false);
    }
    expect(await ending(device)).toEqual(await ending(together));

    const again = planFor(device, all);
    expect([...again.outcomes.filter(altersWork), ...again.loose, ...again.closings]).toEqual([]);
  });
  await fc.assert(property, { seed: 1843, numRuns: 120 });
});

test('each entry has the files that are its own, and only a restricted one’s are closed', async () => {
  const device = await MemoryArchivelet.create();
  const property = fc.property(works, (given) => {
    const { outcomes, loose } = planFor(device, droppedOf(given));
    const found = outcomes.map(({ version }) =>
      version.files.map((f) => f.sha256 + embargoOn(f, version)).join(),
    );
    const right = given.flatMap((work, n) =>
      made(work, n).flatMap(([its, ...files]) =>
        its && files.length > 0 ? files.map((f) => f.entry.sha256 + its.embargo).join() : [],
      ),
    );
    expect(found.sort()).toEqual(right.sort());
    expect(loose).toHaveLength(given.filter(({ kind }) => kind === 'stray').length);
  });
  fc.assert(property, { seed: 1843, numRuns: 200 });
});
