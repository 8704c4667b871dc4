import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generatedVersions, MARKUP, OWN_FIELDS } from '../../e2e/support/generated-records.ts';
import { paper } from '../../e2e/support/papers.ts';
import { FIELD_SPECS, personNamed } from '../metadata/metadata.ts';
import { withParts } from '../names/name.ts';
import { writeStaticRepository } from '../oai/static-repository.ts';
import { embargoOn } from '../record.ts';
import { citableOf } from './citable.ts';
import { detectFormat } from './detect.ts';
import { lossesOf } from './losses.ts';
import { readBibliography } from './read.ts';
import { writeBibliography } from './write.ts';

const RUNS = { seed: 1, numRuns: 150 };
const MIXED_ACCESS = 'Access to each file (the strictest is kept)';
const LINE_BREAKS = 'Line breaks in the abstract';

function imported(text: string) {
  const format = detectFormat('export.txt', text);
  const { entries, unreadable, leftOut } = readBibliography(format, text, {
    ownFields: OWN_FIELDS,
  });
  expect(unreadable).toEqual([]);
  return { entries, leftOut: leftOut.map(({ name }) => name) };
}

/** A record without what its export says that it loses, and with one spelling for each name. */
function comparable(metadata, losses: string[]) {
  const kept = (table, values) =>
    Object.fromEntries(
      table
        .filter(([, { label }]) => !losses.includes(label))
        .map(([name, spec]) => [name, valueOf(spec, values[name])]),
    );
  const person = (one) =>
    withParts(one).family ? { ...withParts(one), name: '' } : withParts(one);
  const valueOf = (spec, value) => {
    if (spec.kind === 'paragraphs' && losses.includes(LINE_BREAKS)) {
      return value?.replaceAll('\n\n', ' ');
    }
    if (spec.kind !== 'entries') return value;
    return value
      ?.map((entry) => kept(Object.entries(spec.parts), spec.parts.family ? person(entry) : entry))
      .toSorted((a, b) => String(a.role).localeCompare(String(b.role)));
  };
  return { ...kept(FIELD_SPECS, metadata), extra: metadata.extra };
}

function expectNoFileOpensEarly(version, { embargo }) {
  const days = version.files.map((file) => embargoOn(file, version));
  expect(embargo).toBe(days.toSorted().at(-1) ?? version.embargo);
}

test.each([
  ['bibtex', MARKUP, [MIXED_ACCESS]],
  ['csl-json', MARKUP, [MIXED_ACCESS]],
  ['ris', [], [MIXED_ACCESS, LINE_BREAKS, 'ORCID iD', 'Affiliation', 'ROR id']],
])('%s gives a record back, but for what its export says it leaves out', (format, more, limits) => {
  const said = new Set<string>();
  fc.assert(
    fc.property(fc.array(generatedVersions(more), { minLength: 1, maxLength: 2 }), (versions) => {
      const { entries, leftOut } = imported(writeBibliography(format, versions.map(citableOf)));
      expect(leftOut.filter((name) => !/^(ID|AD|AI)$/.test(name))).toEqual([]);
      expect(entries).toHaveLength(versions.length);
      for (const [place, version] of versions.entries()) {
        const losses = lossesOf(format, version);
        const expected = { ...version.metadata };
        // BibTeX's styles need a school or institution, so the publisher stands in for it.
        if (format === 'bibtex' && /thesis|report/.test(expected.type) && expected.publisher) {
          expected.institution ??= expected.publisher;
        }
        const excused = losses.filter((label) => limits.includes(label));
        expect(comparable(entries[place].metadata, excused)).toEqual(comparable(expected, excused));
        expectNoFileOpensEarly(version, entries[place]);
        for (const label of losses) said.add(label);
      }
    }),
    RUNS,
  );
  expect(said).toEqual(new Set(limits));
});

test('a Static Repository gives every record back exactly', () => {
  const identity = { name: 'A', adminEmail: 'a@example.org', baseUrl: 'https://example.org/oai' };
  fc.assert(
    fc.property(generatedVersions(MARKUP), (version) => {
      const items = [{ item: paper('', version), datestamp: 0 }];
      const { entries } = imported(writeStaticRepository(identity, items, () => identity.baseUrl));
      expect(entries.map(({ metadata }) => metadata)).toEqual([version.metadata]);
      expectNoFileOpensEarly(version, entries[0]);
    }),
    RUNS,
  );
});

test.each(['bibtex', 'ris', 'csl-json'])('%s invents no surname for an unsure name', (format) => {
  const creators = [personNamed('María García Ruiz')];
  const text = writeBibliography(format, [paper({ title: 'Tides', creators }).content.metadata]);
  expect(text).toContain('María García Ruiz');
  expect(imported(text).entries[0].metadata.creators).toEqual(creators);
});

test('RIS gives each author’s ORCID iD back to that author', () => {
  const creators = [
    personNamed('Doe, John'),
    { ...personNamed('Doe, Jane'), orcid: '0000-0002-1825-0097' },
    { ...personNamed('张三'), orcid: '0000-0001-5109-3700' },
  ];
  const { content } = paper({ title: 'Tides', creators });
  const [{ metadata }] = imported(writeBibliography('ris', [content.metadata])).entries;
  expect(metadata.creators.map(({ orcid }) => orcid)).toEqual(creators.map(({ orcid }) => orcid));
  expect(lossesOf('ris', content)).toEqual([]);
});

test('an export names a value that an import would drop or change', () => {
  const { content } = paper({ title: 'On <i>tides</i>', doi: '10.12', venue: 'Sea Letters' });
  expect(lossesOf('ris', content)).toEqual(['Title', 'DOI']);
  expect(lossesOf('bibtex', content)).toEqual(['DOI']);
});
