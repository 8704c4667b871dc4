// Kepler's own parsers, and samples that are cut, spliced and stretched for them.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import fc from 'fast-check';
import { parseQuery } from '../../arc/search/syntax/parser.ts';
import { readManifests } from '../../cli/import/sources/bag-manifest.ts';
import { readBibliographyFile } from '../../core/bibliography/open.ts';
import { decodeText } from '../../core/text/decode.ts';
import { readOaiDc } from '../../core/formats/oai-dc-reader.ts';
import { LIMITS } from '../../core/limits.ts';
import { type Export, fileExport, openExport } from '../../core/migration/export.ts';
import { readExport } from '../../core/migration/read.ts';
import { readElement, readNames } from '../../core/names/name.ts';
import { readLenientResponse } from '../../core/oai/lenient-response.ts';
import { UserError } from '../../core/user-error.ts';
import { XmlError } from '../../core/xml/tree.ts';
import { safItem } from './old-exports.ts';
import { dcOf, recordXml } from './repository-server.ts';

const MISREAD = resolve(import.meta.dirname, '../fixtures/misread');
const fixtures = (pattern: RegExp) =>
  readdirSync(MISREAD)
    .filter((name) => pattern.test(name))
    .map((name) => decodeText(readFileSync(resolve(MISREAD, name))));

const EXPORTS = [
  `<dublin_core><dcvalue element="title" qualifier="none">On tides</dcvalue>
    <dcvalue element="contributor" qualifier="author">Lovelace, Ada</dcvalue>
    <dcvalue element="identifier" qualifier="citation">Tides 3 (1843): 1-9</dcvalue>
    <dcvalue element="description" qualifier="provenance">Submitted by Ada (ada@example.org)</dcvalue>
    <dcvalue element="embargo" qualifier="liftdate">2999-01-01</dcvalue></dublin_core>`,
  `<eprints xmlns="http://eprints.org/ep2/data/2.0"><eprint id="https://old.example.org/id/eprint/39">
    <eprintid>39</eprintid><eprint_status>archive</eprint_status><title>On &amp;amp; tides</title>
    <creators><item><name><family>Lovelace</family><given>Ada</given></name></item></creators>
    <documents><document><security>public</security><main>a.pdf</main><files><file>
    <filename>a.pdf</filename><data encoding="base64">JVBERi0=</data></file></files></document></documents>
    </eprint></eprints>`,
  JSON.stringify({
    id: 7,
    conceptrecid: '6',
    links: { self_html: 'https://old.example.org/records/7' },
    metadata: {
      title: 'On tides',
      description: '<p>High <b>and</b> low</p>',
      publication_date: '1843-01-01',
      access_right: 'open',
      resource_type: { type: 'publication' },
      creators: [{ name: 'Lovelace, Ada' }],
    },
    files: [{ key: 'a.pdf', size: 5, links: { self: 'https://old.example.org/a.pdf' } }],
  }),
  'id,dc.title[en],dc.contributor.author,dc.date.issued\n1,On tides,"Lovelace, A||Doe, J",1843\n',
];

const ITEM = safItem(
  1,
  { title: 'On tides' },
  { "a.pdf\tbundle:ORIGINAL\tpermissions:-r 'Staff'\tdescription:Until 2999-01-01": '%PDF-' },
);
const BAG = {
  'bagit.txt': 'BagIt-Version: 1.0\n',
  'bag-info.txt': 'Kepler-Export-Version: 1\n',
  'manifest-md5.txt': `${'a'.repeat(32)}  data/tides/record.json\n${'b'.repeat(32)} *./data/100%25.pdf\n`,
  'tagmanifest-md5.txt': `${'c'.repeat(32)}  bagit.txt\n`,
};

/** It has a fixed date, so that its bytes are the same in every run. */
async function zipOf(files: Record<string, string>): Promise<string> {
  const dated = { lastModDate: new Date(2020, 0), extendedTimestamp: false };
  const writer = new ZipWriter(new Uint8ArrayWriter(), { ...dated, useWebWorkers: false });
  for (const [path, text] of Object.entries(files)) await writer.add(path, new TextReader(text));
  return Buffer.from(await writer.close()).toString('latin1');
}

/** Its second record is not well-formed, so the page can only be salvaged. */
const BROKEN_PAGE = `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><!-- Tides --><responseDate>2026-01-01T00:00:00Z</responseDate><ListRecords>${[
  dcOf({ title: 'On tides', creator: 'Lovelace, Ada' }),
  '<dc:title>High <i>and low</dc:title>',
  null,
]
  .map((dc, n) => recordXml({ identifier: `oai:test:${n}`, datestamp: '2025-01-01', dc }))
  .join('')}<resumptionToken>3</resumptionToken></ListRecords></OAI-PMH>`;

/** Several files as one text, so that their names are damaged too. */
function joined(files: Record<string, string>): string {
  return Object.entries(files).flat().join('\f');
}

function filesIn(text: string): Export {
  const parts = text.split('\f');
  const files = new Map(
    parts.flatMap((path, at) => (at % 2 ? [] : [[path, new Blob([parts[at + 1] ?? ''])] as const])),
  );
  return {
    files: new Map([...files].map(([path, { size }]) => [path, size])),
    open: (path) => files.get(path)!.stream(),
  };
}

async function recordsIn(source: Export): Promise<number> {
  let records = 0;
  for await (const item of readExport(source)) if (!('reason' in item)) records++;
  return records;
}

interface Parser {
  samples: string[];
  /** Gives how many things it has made of the text. */
  read(text: string): number | Promise<number>;
}

export const PARSERS: Record<string, Parser> = {
  queries: {
    samples: [
      `(tides OR "red giants") -author:"Li, Lei" star* NOT 权利 doi: 10.1002/ar.25520. e.g. don't?`,
    ],
    read: (text) => Number(Boolean(parseQuery(text.slice(0, LIMITS.line)))),
  },
  names: {
    samples: [
      'Doe JA, WANG Xiao-ming and de Roe, Jr., J.-P.; ШАПИРО М.В. (Sea University) & 王小明、李四',
    ],
    read: (text) => [readNames(text), readElement(text)].flat().length,
  },
  bibliographies: {
    samples: fixtures(/\.(ris|nbib|enw|net|txt|bib|csv)$/),
    read: async (text) => (await readBibliographyFile(new File([text], 'list.txt'))).entries.length,
  },
  'OAI-PMH pages': {
    samples: [...fixtures(/^oai-/), BROKEN_PAGE],
    read: (text) =>
      readLenientResponse(text).records.map(({ metadata }) => metadata && readOaiDc(metadata))
        .length,
  },
  exports: {
    samples: EXPORTS,
    read: (text) => recordsIn(fileExport(new Blob([text]), 'export')),
  },
  'item folders': { samples: [joined(ITEM)], read: (text) => recordsIn(filesIn(text)) },
  zips: {
    samples: [await zipOf(ITEM)],
    read: async (text) =>
      recordsIn(await openExport(new Blob([Buffer.from(text, 'latin1')]), 'export.zip')),
  },
  bags: {
    samples: [joined(BAG)],
    read: async (text) => (await readManifests(filesIn(text), '')).manifest.size,
  },
};

/** Each change puts a piece of the sample in the place of another: a short one up to `stretch` times, a long one a tenth as often. */
export function damaged({ samples }: Parser, stretch: number, seed: number, count: number) {
  const change = fc.record({
    at: fc.nat(),
    cut: fc.constantFrom(0, 0, 1, 5, 50),
    from: fc.oneof(fc.nat(), fc.constant(undefined)),
    length: fc.constantFrom(1, 1, 2, 3, 8, 200),
    times: fc.constantFrom(0, 1, 2, stretch),
  });
  const texts = fc
    .tuple(fc.constantFrom(...samples), fc.array(change, { minLength: 1, maxLength: 3 }))
    .map(([sample, changes]) =>
      changes.reduce((text, { at, cut, from = at, length, times }) => {
        const piece = sample.slice(from % sample.length).slice(0, length);
        const place = at % sample.length;
        return (
          text.slice(0, place) +
          piece.repeat(length > 8 ? Math.ceil(times / 10) : times) +
          text.slice(place + cut)
        );
      }, sample),
    );
  return fc.sample(fc.noBias(texts), { seed, numRuns: count });
}

/** A refusal that names its cause is a right answer, and counts as nothing read. Any other error is thrown. */
export async function readOrRefuse(parser: Parser, text: string) {
  try {
    return await parser.read(text);
  } catch (error) {
    if (error instanceof UserError || error instanceof XmlError) return 0;
    throw new Error(`It failed on ${JSON.stringify(text.slice(0, 3000))}`, { cause: error });
  }
}
