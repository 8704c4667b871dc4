import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { contentsOf } from '../support/contents.ts';
import { eprintsXml, pdf, safItem } from '../support/old-exports.ts';
import { RepositoryServer } from '../support/repository-server.ts';
import { removeFolder } from '../support/server.ts';
import { expectNoLeftovers } from './checks.ts';
import type { Trial } from './trial.ts';

/** The second edition of a source retitles, adds files, withdraws, and has more records. */
const EDITIONS = [1, 2];

const numbersIn = (edition: number) => Array.from({ length: 2 + 2 * edition }, (_, n) => n + 1);
const titleOf = (n: number, edition: number) => `Paper ${n}${n % 2 ? '' : ` edition ${edition}`}`;
const namesOf = (n: number, edition: number) =>
  ['a', 'b', 'c'].slice(0, n % 2 ? 2 * edition - 1 : 1);
const textOf = (name: string) => pdf(`${name}\n`.repeat(15_000));

function recordsIn(folder: string): Record<string, string> {
  const files = existsSync(folder) ? Object.entries(contentsOf(folder)) : [];
  return Object.fromEntries(files.filter(([path]) => !path.startsWith('.kepler/')));
}

/** Each file is whole, none is lost, and none is there without the record.json that gives its access. */
function expectBetween(folder: string, before: Record<string, string>, after: typeof before): void {
  const now = recordsIn(folder);
  expect(Object.keys(now)).toEqual(expect.arrayContaining(Object.keys(before)));
  for (const [path, hash] of Object.entries(now)) {
    if (hash === before[path]) continue;
    const record = join(dirname(path), 'record.json');
    expect([hash, now[record]], path).toEqual([after[path], after[record]]);
  }
  const arrived = Object.keys(after).filter((path) => {
    const record = join(dirname(path), 'record.json');
    return now[record] && !before[record];
  });
  expect(Object.keys(now)).toEqual(expect.arrayContaining(arrived));
}

/** `sourceAt` puts an edition in place, and gives its path or address. */
async function killImport(trial: Trial, sourceAt: (edition: number) => string): Promise<void> {
  const [undisturbed, results] = [trial.path('undisturbed'), [{}]];
  for (const edition of EDITIONS) {
    trial.measure((await trial.run(['import', sourceAt(edition), '--into', undisturbed])).steps);
    results.push(recordsIn(undisturbed));
    expect(Object.keys(results[edition])).toContainEqual(expect.stringMatching(/a\.pdf$/));
    expect(results[edition]).not.toEqual(results[edition - 1]);
  }
  while (trial.goesOn) {
    const folder = trial.path('imported');
    for (const edition of EDITIONS) {
      await trial.disturb(['import', sourceAt(edition), '--into', folder], {
        resumes: true,
        afterKill: () => expectBetween(folder, results[edition - 1], results[edition]),
      });
      expect(recordsIn(folder)).toEqual(results[edition]);
      expectNoLeftovers(trial, folder);
    }
    removeFolder(folder);
  }
}

/** The export has DSpace's items, whose files lie beside them, and EPrints XML with embedded ones. */
export function killExportImport(trial: Trial): Promise<void> {
  const source = trial.path('export');
  return killImport(trial, (edition) => {
    const filesOf = (n: number, kind: string) =>
      namesOf(n, edition).map((name) => ({
        name: `${name}.pdf`,
        text: textOf(`${kind} ${n} ${name}`),
        security: name === 'b' ? 'staffonly' : 'public',
      }));
    const eprints = numbersIn(edition).map((id) => ({
      id,
      title: titleOf(id, edition),
      status: id === 4 && edition > 1 ? 'deletion' : 'archive',
      files: filesOf(id, 'eprint'),
    }));
    const items = numbersIn(edition).flatMap((n) => {
      const files = Object.fromEntries(filesOf(n, 'item').map(({ name, text }) => [name, text]));
      return Object.entries(safItem(n, { title: titleOf(n, edition) }, files));
    });
    removeFolder(source);
    for (const [name, text] of [...items, ['eprints.xml', eprintsXml(eprints)]]) {
      mkdirSync(dirname(join(source, name)), { recursive: true });
      writeFileSync(join(source, name), text);
    }
    return source;
  });
}

export async function killOaiImport(trial: Trial): Promise<void> {
  const repository = await RepositoryServer.start();
  const { origin } = new URL(repository.url);
  let current = 0;
  repository.intercept = ({ verb }, response) => {
    if (verb) return verb === 'ListMetadataFormats' && repository.envelope(`<${verb}/>`);
    const path = response.req.url!;
    // The second edition also replaces one record's file.
    const text = textOf(path === '/2/a.pdf' ? `${path} ${current}` : path);
    return response.setHeader('content-type', 'application/pdf').end(text);
  };
  await killImport(trial, (edition) => {
    current = edition;
    repository.records = [];
    repository.now = () => `2025-0${edition}-01T00:00:00Z`;
    for (const n of numbersIn(edition)) {
      const identifier = namesOf(n, edition).map((name) => `${origin}/${n}/${name}.pdf`);
      const isDeleted = n === 4 && edition > 1;
      repository.put(`${n}`, isDeleted ? null : { title: titleOf(n, edition), identifier });
    }
    return repository.url;
  }).finally(() => repository.stop());
}
