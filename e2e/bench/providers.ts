import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { installDebianPackages } from '../../scripts/debian.ts';
import type { CorpusRecord } from '../support/corpus.ts';
import { download, statusOf } from '../support/portal.ts';
import { freePort } from '../support/ports.ts';
import { removeFolder, run, scratchFolder } from '../support/server.ts';
import { seconds } from './figure.ts';

/** Fetches a whole list, reading nothing of each page but its token and the number of records. */
export async function listRecords(baseUrl: string) {
  const pages: { query: string; seconds: number; records: number }[] = [];
  for (let query = 'metadataPrefix=oai_dc'; query;) {
    let page = Buffer.alloc(0);
    const took = await seconds(
      async () => (page = await download(`${baseUrl}?verb=ListRecords&${query}`)),
    );
    let records = 0;
    for (let at = 0; (at = page.indexOf('</record>', at + 1)) > 0;) records++;
    pages.push({ query, seconds: took, records });
    const token = /<resumptionToken[^>]*>([^<]+)</.exec(String(page.subarray(-1000)))?.[1];
    query = token ? `resumptionToken=${encodeURIComponent(token)}` : '';
  }
  const sum = (name: 'seconds' | 'records') => pages.reduce((total, page) => total + page[name], 0);
  return { pages, records: sum('records'), rate: sum('records') / sum('seconds') };
}

/** The records a second that Catmandu's provider lists, in pages as large as Arc's. */
export async function conventionalRate(records: CorpusRecord[]) {
  if ((await run('perl', ['-MDancer', '-MDancer::Plugin::Catmandu::OAI', '-e1'])).code !== 0) {
    await installDebianPackages(['libdancer-plugin-catmandu-oai-perl'], {
      env: process.env,
      say: console.log,
    });
  }
  const [folder, port] = [scratchFolder(), await freePort()];
  const stored = records.map((record, n) => ({
    ...record,
    _id: n,
    datestamp: '2025-01-01T00:00:00Z',
  }));
  writeFileSync(join(folder, 'records.json'), JSON.stringify(stored));
  const script = join(import.meta.dirname, 'conventional-provider.pl');
  const provider = spawn('perl', [script, 'records.json', String(port)], {
    cwd: folder,
    stdio: 'ignore',
  });
  try {
    const baseUrl = `http://127.0.0.1:${port}/oai`;
    await expect.poll(() => statusOf(baseUrl).catch(() => 0)).toBe(200);
    const listed = await listRecords(baseUrl);
    expect(listed.records).toBe(records.length);
    return listed.rate;
  } finally {
    provider.kill();
    removeFolder(folder);
  }
}
