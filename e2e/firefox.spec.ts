import { readFileSync, writeFileSync } from 'node:fs';
import { unpack } from '../app/backup/unpack.ts';
import { expect, test } from './support/fixtures.ts';
import { pdfFile, sha256Of } from './support/papers.ts';
import { download } from './support/portal.ts';
import { PuppeteerAuthor } from './support/puppeteer-author.ts';
import { lacks } from './support/tools.ts';

test.skip(Boolean(lacks('firefox')), 'Firefox is not installed');

test('in Firefox a paper is published, harvested, backed up and outlasts the browser', async ({
  server,
}, info) => {
  const title = 'On elliptical orbits';
  const { buffer } = await pdfFile('', [title]);
  const path = info.outputPath(`${title}.pdf`);
  writeFileSync(path, buffer);

  const firefox = await PuppeteerAuthor.open('firefox', info.outputPath('firefox'), server.url);
  try {
    await (await firefox.field('Your name')).type('Ada Lovelace');
    await (await firefox.field('Email')).type('ada@example.org');
    await firefox.press('Create archivelet');
    await firefox.find('span', 'Online');
    await (await firefox.field('Add files')).uploadFile(path);
    await firefox.field('Title');
    await firefox.press('Publish');
    await expect.poll(() => server.availability(title)).toBe('cached');

    const [{ baseUrl }] = await server.archivelets();
    const listing = await download(`${baseUrl}?verb=ListRecords&metadataPrefix=oai_dc`);
    expect(String(listing)).toContain(`<dc:title>${title}</dc:title>`);
    const backup = await unpack(new Blob([readFileSync(await firefox.saveBackup())]), () => {});
    expect([...backup.files.keys()]).toEqual([sha256Of(buffer)]);
  } finally {
    await test.step('close Firefox', () => firefox.close(), { timeout: 30_000 });
  }
  expect((await download((await server.hit(title))!.files[0].url)).equals(buffer)).toBe(true);
});
