import { readFileSync } from 'node:fs';
import { Administrator } from '../support/administrator.ts';
import type { Author } from '../support/author.ts';
import { expect } from '../support/fixtures.ts';
import { dataFile, pdfFile, sha256Of } from '../support/papers.ts';
import { download, statusOf } from '../support/portal.ts';
import { describedBy } from './answers.ts';
import { dumpDatabase } from './indexed-db.ts';
import { forEachRelease, test } from './release.ts';

/** By title: the files, and words that its page in the app must show. */
type Library = Record<string, [files: string[], ...words: string[]]>;

/** What Arc has too, so that a recovery key is enough to get it back. */
const COPIED: Library = {
  'On the tides of narrow seas': [['tides.pdf', '潮汐 gauge.dat'], 'Lighthouse', '潮汐的研究'],
  'Tables of the moon': [['moon-2.dat', 'moon-1.dat'], 'Version 1'],
  'Star catalogue, corrected': [['stars.dat'], 'Awaiting review'],
  'Eclipse timings': [['timings.dat'], 'Awaiting review'],
  'Periods of comets': [['comets.dat'], 'Awaiting review'],
  'Perpetual motion': [['wheel.dat'], 'It cannot work'],
};
const EVERYTHING: Library = {
  ...COPIED,
  'Sealed observations': [['sealed.dat'], 'January 31, 2999'],
  'Field notes': [['notes.dat'], 'Link only'],
  'Borrowed figures': [['figures.dat'], 'Not her figures'],
  'Lecture slides': [['slides.ppt'], 'Needs a correction'],
  'A hasty note': [['hasty.dat'], 'Withdrawn'],
  'A mistaken proof': [['proof.dat'], 'Withdrawn'],
  'Field notes, second season': [['notes.dat', 'more-notes.dat']],
  'Unfinished thoughts': [['thoughts.dat']],
};

async function expectLibrary(author: Author, library: Library, pdfHash: string) {
  const { page } = author;
  for (const [title, [names, ...words]] of Object.entries(library)) {
    await author.view(title);
    for (const word of words) await expect(page.getByText(word).first()).toBeVisible();
    const links = page.getByRole('link', { name: /\.(dat|pdf|ppt)$/ });
    await expect(links).toHaveText(names);
    for (const name of names) {
      const bytes = await page
        .getByRole('link', { name, exact: true })
        .evaluate(async ({ href }: HTMLAnchorElement) => [
          ...new Uint8Array(await (await fetch(href)).arrayBuffer()),
        ]);
      const hash = name === 'tides.pdf' ? pdfHash : sha256Of(dataFile(name, 300).buffer);
      expect(sha256Of(Buffer.from(bytes)), name).toBe(hash);
    }
  }
}

forEachRelease(() => {
  const TIDES = 'On the tides of narrow seas';

  test('the author opens the new app, has everything, and publishes a PDF to a reader', async ({
    server,
    release,
    newDevice,
  }) => {
    const { papers } = release;
    const before = await describedBy(server, papers);
    const ada = await newDevice();
    const dump = await release.fillBrowser(ada);
    expect(await dumpDatabase(ada.page)).toEqual(dump);
    await ada.open();
    await expect(ada.online).toBeVisible();
    await expectLibrary(ada, EVERYTHING, papers[TIDES].files['tides.pdf']);
    await expect(ada.page.getByLabel('Abstract')).toHaveValue('Half a sentence about');
    await expect(ada.page.getByLabel('Project')).toHaveValue('Sextant');

    const file = await pdfFile('orbits.pdf', ['Each planet keeps to an ellipse.']);
    await ada.publish('On elliptical orbits', file);
    await expect(ada.page.getByText('Awaiting review')).toBeVisible();

    // Arc has harvested the upgraded tab by now, and has taken nothing old for a change.
    const after = await describedBy(server, papers);
    for (const name of ['statuses', 'oai', 'searches'] as const) {
      expect(after[name], name).toEqual(before[name]);
    }
    expect(after.adminLists['review']).toHaveLength(before.adminLists['review'].length + 1);
    const notes = papers['Field notes'];
    const live = await download(`${server.url}/records/${notes.key}/notes.dat`);
    expect(sha256Of(live)).toBe(notes.files['notes.dat']);
    const sealed = `${server.url}/records/${release.keyOf('Sealed observations')}/sealed.dat`;
    expect(await statusOf(sealed)).toBe(403);

    const device = await newDevice();
    await device.page.goto(/Admin: +(\S+)/.exec(server.output)![1]);
    await device.page
      .getByRole('link', { name: /^Review/ })
      .first()
      .click();
    await device.page.getByRole('link', { name: 'On elliptical orbits' }).click();
    await device.press('Approve');
    await expect.poll(() => server.availability('On elliptical orbits')).toBe('cached');
    await ada.page.close();

    await expect.poll(() => server.titles('planet')).toEqual(['On elliptical orbits']);
    const { page: reader } = await newDevice();
    await reader.goto(`${server.url}/search?q=planet`);
    await reader.getByRole('link', { name: 'On elliptical orbits' }).click();
    const saving = reader.waitForEvent('download');
    await reader.getByRole('link', { name: 'orbits.pdf' }).click({ modifiers: ['Alt'] });
    expect(readFileSync(await (await saving).path())).toEqual(file.buffer);
  });

  test('a rejected paper stays rejected after a change of copy setting, and when review ends', async ({
    server,
    release,
    newDevice,
  }) => {
    const ada = await newDevice();
    await release.fillBrowser(ada);
    await ada.open();
    await expect(ada.online).toBeVisible();
    await ada.chooseCaching('Link only');
    // Changes are harvested in order, so Arc has the new setting once it has a later paper.
    await ada.publish('A later paper', dataFile('later.dat'));
    await expect(ada.page.getByText('Awaiting review')).toBeVisible();
    await expect.poll(() => server.availability(TIDES)).toBe('live');

    const admin = await Administrator.signIn(server);
    expect(await admin.text('/review')).not.toContain('Perpetual motion');
    await admin.post('/admission', { admission: 'approval', release: 'true' });
    await expect.poll(() => server.titles('later')).toEqual(['A later paper']);
    await expect.poll(() => server.titles('comets')).toEqual(['Periods of comets']);
    expect(await admin.text('/review?show=rejected')).toMatch(/Perpetual motion.*It cannot work/);
    expect(await statusOf(`${server.url}/records/${release.keyOf('Perpetual motion')}`)).toBe(404);
  });

  test('a backup zip brings everything to an empty browser', async ({ release, newDevice }) => {
    const ada = await (await newDevice()).open();
    await ada.restore(release.path('archivelet.zip'));
    await expect(ada.page.getByText('Records: 12. Drafts: 2. Files: 16.')).toBeVisible();
    await expect(ada.online).toBeVisible();
    await expectLibrary(ada, EVERYTHING, release.papers[TIDES].files['tides.pdf']);
  });

  test('a recovery key brings back what Arc holds', async ({ release, newDevice }) => {
    const buffer = readFileSync(release.path('recovery-key.json'));
    const ada = await newDevice();
    await ada.recover({ name: 'key.json', mimeType: 'application/json', buffer });
    await expectLibrary(ada, COPIED, release.papers[TIDES].files['tides.pdf']);
  });
});
