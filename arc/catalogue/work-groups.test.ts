import { expect, test } from 'vitest';
import { personNamed } from '../../core/metadata/metadata.ts';
import { NO_END } from '../../core/record.ts';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { recordKey } from './keys.ts';

const file = entryOf(dataFile('tides.pdf'));
const [doi, arxivId] = ['10.1000/tides', '2101.00010'];

function catalogue() {
  const arc = harvester();
  return {
    ...arc,
    put(source, item) {
      arc.sources.note({ id: source, name: source, lastSeen: 0 });
      arc.ingest.accept(source, [item]);
    },
    deliver(source) {
      arc.copies.add({ source, ...file });
      arc.catalogue.reindex(source, file.sha256, 'copy');
    },
    /** The sources of each hit, as both the records and the search index have them. */
    hits: () =>
      arc.database
        .column<string>(
          `SELECT group_concat(iif(records.local, source, 'outside'), ' ' ORDER BY source)
           FROM records JOIN facets ON record = id AND facets.work = records.work
           WHERE NOT hidden GROUP BY records.work`,
        )
        .toSorted(),
  };
}

test('a DOI and an arXiv id join records with one title, in any order, while the link is listed', () => {
  const items = {
    a: paper({ title: 'Tides', doi }),
    b: paper({ title: 'TIDES.', doi: doi.toUpperCase(), arxivId }),
    c: paper({ title: 'Tides', arxivId: `${arxivId}v2` }),
    d: paper({ title: 'Spam', doi, arxivId }),
  };
  for (const order of ['abcd', 'dcab', 'bdca']) {
    const arc = catalogue();
    for (const source of order) arc.put(source, items[source]);
    expect(arc.hits()).toEqual(['a b c', 'd']);
    arc.put('d', edited(items.d, {}, 'Tides'));
    expect(arc.hits()).toEqual(['a b c d']);
    arc.moderation.takeDown(recordKey('d', items.d.id), 'Spam');
    arc.put('b', withdrawn(items.b));
    expect(arc.hits()).toEqual(['a', 'c']);
  }
});

test('a file joins records only while it is open and both sources have delivered it', () => {
  const arc = catalogue();
  const [a, b] = [paper('Tides', { files: [file] }), paper('Tides', { files: [file] })];
  arc.put('a', a);
  arc.put('b', b);
  arc.deliver('a');
  expect(arc.hits()).toEqual(['a', 'b']);
  arc.deliver('b');
  expect(arc.hits()).toEqual(['a b']);
  arc.put('b', edited(b, { files: [{ ...file, embargo: NO_END }] }));
  expect(arc.hits()).toEqual(['a', 'b']);
});

test("a third record cannot hide one author's paper behind another's of the same title", () => {
  const arc = catalogue();
  const [ada, bob] = [personNamed('Ada Lovelace'), personNamed('Bob Hooke')];
  arc.put('a', paper({ title: 'Introduction', creators: [ada], doi }));
  arc.put('b', paper({ title: 'Introduction', creators: [bob], arxivId }));
  arc.put('m', paper({ title: 'Introduction', creators: [ada, bob], doi, arxivId }));
  expect(arc.hits().map((hit) => hit.replace(' m', ''))).toEqual(['a', 'b']);
});

test("two chapters with their book's DOI stay two, and each joins its own deposit", async () => {
  const [arc, source] = [catalogue(), await repositoryServer()];
  for (const title of ['Ebb', 'Flow']) source.put(title, { title, identifier: `doi:${doi}` });
  await arc.harvest(source);
  arc.put('a', paper({ title: 'Flow', doi }));
  expect(arc.hits().map((hit) => hit.split(' ').toSorted())).toEqual(
    expect.arrayContaining([['a', 'outside'], ['outside']]),
  );
});
