// What happens in the community whose data the fixtures hold, through the app and /admin alone.
import { expect } from '@playwright/test';
import { RepositoryServer } from '../../support/repository-server.ts';
import { pdfFile, sha256Of } from '../../support/papers.ts';
import { download } from '../../support/portal.ts';
import { type Cast, smallFile } from './cast.ts';

const DOI = '10.5555/tides';

function setProfile(cast: Cast, grant: 'optional' | 'hidden', fileTypes: string[] = []) {
  const profile = {
    format: 'kepler-profile',
    version: 1,
    name: 'Harbour Observatory',
    description: 'Papers on the sea and the sky.',
    accent: '#0b6e4f',
    contact: 'library@example.org',
    fields: { abstract: 'recommended' },
    extraFields: [
      { id: 'project', label: 'Project', kind: 'choice', choices: ['Lighthouse', 'Sextant'] },
      { id: 'grant', label: 'Grant', kind: 'text', need: grant },
    ],
    fileTypes,
  };
  return cast.act('/profile/import', { file: new File([JSON.stringify(profile)], 'profile.json') });
}

async function withoutReview(cast: Cast) {
  await setProfile(cast, 'optional');
  const grace = await cast.author('Grace Hopper');
  await cast.publish(grace, 'A second opinion on tides', [smallFile('opinion.dat')], { DOI });
  await cast.publish(grace, 'A pirated chapter', [smallFile('chapter.dat')]);
  await cast.act(`${cast.pathOf('A pirated chapter')}/takedown`, { reason: 'The publisher asked' });
  const sam = await cast.author('Sam Seller');
  await cast.publish(sam, 'Cheap watches', [smallFile('watches.dat')]);

  const ada = await cast.author('Ada Lovelace');
  const tides = await pdfFile('tides.pdf', ['Tides', 'The tide turns about an amphidromic point.']);
  await cast.publish(ada, 'On the tides of narrow seas', [tides, smallFile('潮汐 gauge.dat')], {
    Abstract: 'Why is $h < 2$ m at <Dover> & not at Calais?\n\n潮汐的研究。',
    Date: '1843-09',
    Subjects: 'oceanography\nwaves, standing',
    Affiliation: 'Harbour Observatory',
    'ORCID iD': '0000-0002-1825-0097',
    Venue: 'Coastal Memoirs',
    Volume: '3',
    Issue: '29',
    Pages: '666–731',
    Publisher: 'Harbour Press',
    'arXiv id': '2101.00010',
    URL: 'https://example.org/tides',
    Language: 'en',
    Licence: 'CC-BY-4.0',
    'Review status': 'accepted',
    Project: 'Lighthouse',
    Grant: 'quillwort',
    DOI,
  });
  const address = `${cast.server.url}${cast.pathOf('On the tides of narrow seas')}/tides.pdf`;
  for (const reader of ['one', 'two', 'three']) await download(address, reader);
  await expect.poll(async () => (await cast.server.search('amphidromic')).total).toBe(1);

  await cast.publish(ada, 'Tables of the moon', [smallFile('moon-1.dat')], { Type: 'dataset' });
  const second = smallFile('moon-2.dat');
  await ada.press('New version');
  await ada.press('Remove file');
  await cast.attach(ada, second);
  await ada.publishDraft();
  cast.papers['Tables of the moon'].files[second.name] = sha256Of(second.buffer);

  await cast.publish(ada, 'Sealed observations', [smallFile('sealed.dat')], {
    'Embargo until': '2999-01-31',
  });
  await cast.publish(ada, 'Field notes', [smallFile('notes.dat')], {
    'Copies of these files': 'link',
  });
  await cast.publish(ada, 'Star catalogue', [smallFile('stars.dat')]);
  await cast.publish(ada, 'A hasty note', [smallFile('hasty.dat')]);
  await cast.publish(ada, 'Borrowed figures', [smallFile('figures.dat')]);
  await cast.publish(ada, 'A mistaken proof', [smallFile('proof.dat')]);
  await ada.withdraw('A mistaken proof');
}

async function withAnOutsideRepository(cast: Cast) {
  const outside = await RepositoryServer.start();
  const titles = ['Retreating glaciers', 'Maps of glaciers', 'Libellous letters', 'A lost thesis'];
  for (const [at, title] of titles.entries()) {
    outside.put(`${at}`, { title, creator: 'Agassiz, Louis', date: '1840', type: 'Text' });
  }
  const { path } = await cast.act('/sources', { url: outside.url });
  for (const title of titles) await cast.note(title);
  await expect.poll(() => cast.admin.text(path)).toContain('Up to date');
  outside.put('3', null);
  await cast.act(`${path}/harvest`);
  await expect.poll(() => cast.server.titles('thesis')).toEqual([]);
  await expect.poll(() => cast.admin.text(path)).toContain('Up to date');
  await cast.act(`${path}/pause`);
  outside.stop();
}

async function underReview(cast: Cast) {
  const ada = cast.authors['Ada Lovelace'];
  await cast.act('/admission', { admission: 'approval', review: 'true' });
  await cast.act('/invitations', { label: 'The summer school', lasting: 'year' });
  await cast.author('Mary Somerville');
  await cast.publish(ada, 'Eclipse timings', [smallFile('timings.dat'), smallFile('names.dat')]);
  await cast.decide('Eclipse timings', 'approve');
  await cast.publish(ada, 'Periods of comets', [smallFile('comets.dat')]);
  await cast.publish(ada, 'Perpetual motion', [smallFile('wheel.dat')]);
  await cast.decide('Perpetual motion', 'reject', 'It cannot work');
  await ada.retitle('Star catalogue', 'Star catalogue, corrected');
  await cast.settled(ada);

  // The profile tightens while Ada is offline, so her app lets a file through that Arc does not.
  const offline = ada.page.getByRole('switch', { name: 'Go offline' });
  await offline.check();
  await expect(ada.page.getByText('Offline', { exact: true })).toBeVisible();
  await ada.publish('Lecture slides', smallFile('slides.ppt'));
  await setProfile(cast, 'hidden', ['pdf', 'dat']);
  await offline.uncheck();
  await cast.note('Lecture slides', [smallFile('slides.ppt')]);
}

export async function beforeTheBackup(cast: Cast) {
  await withoutReview(cast);
  await withAnOutsideRepository(cast);
  await underReview(cast);
}

/** Each change to what readers get hides something, which a restore must not bring back. */
export async function afterTheBackup(cast: Cast) {
  const ada = cast.authors['Ada Lovelace'];
  await ada.withdraw('A hasty note');
  await ada.view('Eclipse timings');
  await ada.press('Edit');
  await ada.page.getByRole('button', { name: 'Remove file' }).last().click();
  await expect(ada.page.getByRole('link', { name: 'names.dat' })).toBeHidden();
  await ada.publishDraft();
  await expect.poll(() => cast.admin.text('/review')).toContain('Eclipse timings');
  await cast.act(`${cast.pathOf('Borrowed figures')}/takedown`, { reason: 'Not her figures' });
  await cast.act(`${cast.pathOf('Libellous letters')}/takedown`, { reason: 'A court order' });
  const { id } = (await cast.server.archivelets()).find(({ name }) => name === 'Sam Seller')!;
  await cast.act(`/archivelets/${id}/block`, { [`reason-${id}`]: 'Advertising' });

  await ada.view('Borrowed figures');
  await expect(ada.page.getByText('Not her figures')).toBeVisible();
  await ada.view('Field notes');
  await ada.press('Edit');
  await cast.attach(ada, smallFile('more-notes.dat'));
  await cast.fill(ada, { Title: 'Field notes, second season' });
  await expect(ada.page.getByText('Draft saved')).toBeVisible();
  await ada.draft('Unfinished thoughts', smallFile('thoughts.dat'));
  await cast.fill(ada, { Abstract: 'Half a sentence about', Project: 'Sextant' });
  await expect(ada.page.getByText('Draft saved')).toBeVisible();
}
