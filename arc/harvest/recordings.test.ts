import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readOaiDc } from '../../core/formats/oai-dc-reader.ts';
import { readLenientResponse } from '../../core/oai/lenient-response.ts';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { lacks, sharedPath } from '../../e2e/support/tools.ts';

const read = (name: string) => readFileSync(sharedPath('data/oai', name));
const squeezed = (text: string) => text.replace(/&#?\w+;|<\/?\w+>|[^a-z\d]/gi, '');

describe.skipIf(lacks('shared'))('recordings of real repositories', () => {
  const described = lacks('shared') ? {} : JSON.parse(String(read('expected.json')));
  const recordings = Object.keys(described)
    .map((name) => ({
      name,
      ...described[name],
      ...described[name].afterRemovingControlCharacters,
    }))
    .filter(
      ({ verb, payloadNamespace }) =>
        verb === 'ListRecords' && payloadNamespace?.includes('oai_dc'),
    );

  test('there are some', () => expect(recordings.length).toBeGreaterThan(10));

  test.for(recordings)('$name gives its records', async (expected) => {
    const [source, arc] = [await repositoryServer(), harvester()];
    source.intercept = ({ metadataPrefix, resumptionToken }) =>
      resumptionToken ? source.error('noRecordsMatch') : metadataPrefix && read(expected.name);
    const report = await arc.harvest(source);
    expect(report).toMatchObject({ received: expected.recordCount, skipped: 0 });
    expect(report.error).toBeUndefined();
    expect(arc.metadata()).toHaveLength(expected.recordCount - expected.deletedCount);
    // Titles are shown without the markup and the second escaping that some repositories leave in.
    const title = expected.firstTitle ?? expected.firstLiveTitle;
    expect(squeezed(arc.metadata()[0].title)).toBe(squeezed(title));
    if (!/[&<]/.test(title)) expect(arc.metadata()[0].title).toBe(title.normalize());
  });

  const recordsOf = (name: string) =>
    readLenientResponse(String(read(name))).records.flatMap(({ metadata }) =>
      metadata ? readOaiDc(metadata) : [],
    );

  test('EPrints and DSpace records keep their DOI and journal', () => {
    const records = ['eprints-lshtm', 'dspace-harvard'].flatMap((name) =>
      recordsOf(`${name}-listrecords.xml`),
    );
    expect(records.filter(({ doi }) => doi)).toHaveLength(103);
    const articles = records.filter(({ type }) => type === 'article');
    expect(articles.filter(({ venue }) => !/^\D+(\(1999\))?$/.test(venue))).toEqual([]);
  });

  test('a harvest keeps the journal and numbers that CyberLeninka adds to Dublin Core', async () => {
    const [source, arc] = [await repositoryServer(), harvester()];
    source.intercept = ({ metadataPrefix, resumptionToken }) =>
      resumptionToken
        ? source.error('noRecordsMatch')
        : metadataPrefix && read('cyberleninka-listrecords.xml');
    await arc.harvest(source);
    expect(arc.metadata().filter(({ venue }) => !/\p{L}{4}/u.test(venue))).toEqual([]);
    expect(arc.metadata()[0]).toMatchObject({ issn: '0021-3446', issue: '1', pages: '31-36' });
  });

  test('the names of CyberLeninka and OJS have their parts', () => {
    const unparsed = ['cyberleninka', 'ojs-udea']
      .flatMap((name) => recordsOf(`${name}-listrecords.xml`))
      .flatMap(({ creators }) => creators)
      .filter(({ family, given }) => !family || /\p{Lu}{3}|Univers/u.test(`${family} ${given}`));
    // Its initials stand on both sides of it.
    expect(unparsed).toHaveLength(1);
  });
});
