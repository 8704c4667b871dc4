// What users rely on after a kill.
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { sha256Of } from '../support/papers.ts';
import { download, type Hit, type Portal, textAt } from '../support/portal.ts';
import type { Paper, Papers, Shelf } from './shelf.ts';
import type { Trial } from './trial.ts';

/** Warnings about the machine, and not about the data. */
const HARMLESS = /No server is running|The disk would fill first/;
const HALF_MADE = /\.(tmp|part|restoring)$|(^|\/)(UNFINISHED|RESTORING|staging)$|^incoming\/.*\//;

async function hashesAt(url: string): Promise<Record<string, string>> {
  const { files } = await (await fetch(url.replace('/records/', '/api/records/'))).json();
  const hashes: Record<string, string> = {};
  for (const file of files) hashes[file.name] = sha256Of(await download(file.url));
  return hashes;
}

/** Downloads every file of every version. Undefined for a record that is gone. */
async function paperAt({ url }: Portal, key: string | undefined): Promise<Paper | undefined> {
  const response = await fetch(`${url}/api/records/${key}`);
  const record = await response.json();
  if (response.status === 410) return undefined;
  expect(response.status).toBe(200);
  return { title: record.title, versions: await Promise.all(record.versions.map(hashesAt)) };
}

/** Search and the catalogue, as `/oai` lists it, both have these titles, and each once. */
export async function expectListed({ url }: Portal, titles: string[]): Promise<void> {
  const searched = async (q: string) => {
    const found: { hits: Hit[] } = await (await fetch(`${url}/api/search?size=100&q=${q}`)).json();
    return found.hits.map(({ title }) => title).toSorted();
  };
  const lists = async () => {
    const page = await textAt(`${url}/oai?verb=ListRecords&metadataPrefix=oai_dc`);
    const catalogue = Array.from(page.matchAll(/<dc:title[^>]*>([^<]*)/g), ([, title]) => title);
    return {
      catalogue: catalogue.toSorted(),
      all: await searched(''),
      word: await searched('paper'),
    };
  };
  const sorted = titles.toSorted();
  await expect.poll(lists).toEqual({ catalogue: sorted, all: sorted, word: sorted });
}

/** Readers get exactly these papers, byte for byte, and the withdrawn ones are gone. */
export async function expectServed(portal: Portal, shelf: Shelf, papers: Papers): Promise<void> {
  for (const [name, paper] of papers)
    expect(await paperAt(portal, shelf.keys.get(name)), name).toEqual(paper);
  await expectListed(
    portal,
    [...papers.values()].flatMap((paper) => paper?.title ?? []),
  );
  expect(await portal.archivelets()).toHaveLength(1);
}

/** While changes are under way: what was safe is served unless it has been changed, and no file is served in part. */
export async function expectKept(portal: Portal, shelf: Shelf, safe = shelf.safe): Promise<void> {
  for (const [name, paper] of shelf.papers) {
    if (safe.has(name) && safe.get(name) === paper) {
      expect(await paperAt(portal, shelf.keys.get(name)), name).toEqual(paper);
    } else if (paper) {
      for (const { url, sha256 } of (await portal.hit(paper.title))?.files ?? []) {
        // The file may have yet to arrive, or be replaced meanwhile.
        const bytes = await download(url).catch(() => undefined);
        const whole = paper.versions.flatMap((files) => Object.values(files));
        expect(whole, name).toContain(bytes ? sha256Of(bytes) : sha256);
      }
    }
  }
}

export function expectNoLeftovers(trial: Trial, folder: string): void {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  expect(paths.filter((path) => HALF_MADE.test(path))).toEqual([]);
  expect(readdirSync(trial.temporary)).toEqual([]);
}

/** What `kepler doctor` finds amiss. */
export async function findingsIn(trial: Trial, data: string): Promise<string[]> {
  const { stdout } = await trial.start(['doctor', '--data', data, '--search', 'embedded']).ended;
  expect(stdout).toMatch(/problems found/i);
  return stdout
    .split('\n')
    .filter((line) => /^(problem|warning)/.test(line) && !HARMLESS.test(line));
}

export async function expectHealthy(trial: Trial, data: string): Promise<void> {
  expectNoLeftovers(trial, data);
  expect(await findingsIn(trial, data)).toEqual([]);
}
