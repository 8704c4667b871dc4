// Kepler's own parsers, and samples that are cut, spliced and stretched for them.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { parseQuery } from '../../arc/search/syntax/parser.ts';
import { readBibliographyFile } from '../../core/bibliography/open.ts';
import { decodeText } from '../../core/text/decode.ts';
import { readOaiDc } from '../../core/formats/oai-dc-reader.ts';
import { LIMITS } from '../../core/limits.ts';
import { fileExport } from '../../core/migration/export.ts';
import { readExport } from '../../core/migration/read.ts';
import { readElement, readNames } from '../../core/names/name.ts';
import { readLenientResponse } from '../../core/oai/lenient-response.ts';
import { UserError } from '../../core/user-error.ts';
import { XmlError } from '../../core/xml/tree.ts';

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

interface Parser {
  samples: string[];
  read(text: string): unknown;
}

export const PARSERS: Record<string, Parser> = {
  queries: {
    samples: [
      `(tides OR "red giants") -author:"Li, Lei" star* NOT 权利 doi: 10.1002/ar.25520. e.g. don't?`,
    ],
    read: (text) => parseQuery(text.slice(0, LIMITS.line)),
  },
  names: {
    samples: [
      'Doe JA, WANG Xiao-ming and de Roe, Jr., J.-P.; ШАПИРО М.В. (Sea University) & 王小明、李四',
    ],
    read: (text) => [readNames(text), readElement(text)],
  },
  bibliographies: {
    samples: fixtures(/\.(ris|nbib|enw|net|txt|bib|csv)$/),
    read: (text) => readBibliographyFile(new File([text], 'list.txt')),
  },
  'OAI-PMH pages': {
    samples: fixtures(/^oai-/),
    read: (text) =>
      readLenientResponse(text).records.map(({ metadata }) => metadata && readOaiDc(metadata)),
  },
  exports: {
    samples: EXPORTS,
    async read(text) {
      const items: unknown[] = [];
      for await (const item of readExport(fileExport(new Blob([text]), 'export'))) items.push(item);
      return items;
    },
  },
};

/** Each change puts a short piece of the sample, up to `stretch` times, in the place of another. */
export function damaged({ samples }: Parser, stretch: number, seed: number, count: number) {
  const change = fc.record({
    at: fc.nat(),
    cut: fc.constantFrom(0, 0, 1, 5, 50),
    from: fc.oneof(fc.nat(), fc.constant(undefined)),
    length: fc.constantFrom(1, 1, 2, 3, 8),
    times: fc.constantFrom(0, 1, 2, stretch),
  });
  const texts = fc
    .tuple(fc.constantFrom(...samples), fc.array(change, { minLength: 1, maxLength: 3 }))
    .map(([sample, changes]) =>
      changes.reduce((text, { at, cut, from = at, length, times }) => {
        const piece = sample.slice(from % sample.length).slice(0, length);
        const place = at % sample.length;
        return text.slice(0, place) + piece.repeat(times) + text.slice(place + cut);
      }, sample),
    );
  return fc.sample(fc.noBias(texts), { seed, numRuns: count });
}

/** A refusal that names its cause is a right answer. Any other error is thrown. */
export async function readOrRefuse(parser: Parser, text: string) {
  try {
    await parser.read(text);
    return 'read';
  } catch (error) {
    if (error instanceof UserError || error instanceof XmlError) return 'refused';
    throw new Error(`It failed on ${JSON.stringify(text.slice(0, 3000))}`, { cause: error });
  }
}
