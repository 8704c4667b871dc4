import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readResponse } from '../../core/oai/response.ts';
import { Community } from '../../e2e/support/community.ts';
import { paper } from '../../e2e/support/papers.ts';

async function setUp() {
  const community = await Community.start({ maxRequests: 10_000 });
  await (await community.archivelet()).put(...Array.from({ length: 501 }, (_, n) => paper(`${n}`)));
  await expect.poll(async () => (await community.search()).total).toBe(501);
  return async (body: string) => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const response = await fetch(`${community.url}/oai`, { method: 'POST', headers, body });
    expect(response.status).toBe(200);
    return readResponse(await response.text());
  };
}

test('any string of arguments gets a well-formed OAI-PMH answer', async () => {
  const ask = await setUp();
  const known =
    'verb= metadataPrefix=oai_dc from= until= set= identifier= resumptionToken= & & = % %00 %ED%A0%80 2024-02-30 9999-12-31T23:59:59Z source: local urn:x-kepler: sets:';
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...known.split(' ')) },
    fc.string({ unit: 'binary' }),
  );
  const verb = fc.constantFrom(
    '',
    'GetRecord&',
    'ListIdentifiers&metadataPrefix=kepler&',
    'ListSets&',
    'ListRecords&',
  );
  const answered = fc.asyncProperty(
    verb,
    fc.array(piece, { maxLength: 6 }),
    async (start, rest) => {
      expect((await ask(`verb=${start}${rest.join('')}`)).responseDate).toMatch(/Z$/);
    },
  );
  await fc.assert(answered, { seed: 1596, numRuns: 400 });
});

test('a damaged resumption token is refused, or leads to a page of this list', async () => {
  const ask = await setUp();
  const token = (await ask('verb=ListIdentifiers&metadataPrefix=oai_dc')).resumptionToken!;
  const damage = fc.tuple(
    fc.nat(token.length),
    fc.nat(3),
    fc.oneof(fc.string(), fc.constantFrom('-1', '1e999', '9'.repeat(30))),
  );
  const answered = fc.asyncProperty(damage, async ([at, cut, insert]) => {
    const resumptionToken = token.slice(0, at) + insert + token.slice(at + cut);
    const { error, records } = await ask(
      new URLSearchParams({ verb: 'ListIdentifiers', resumptionToken }).toString(),
    );
    if (error) expect(['badResumptionToken', 'noRecordsMatch']).toContain(error.code);
    else expect(records.length).toBeGreaterThan(0);
  });
  await fc.assert(answered, { seed: 1597, numRuns: 300 });
});
