import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tombstone } from '../../core/record.ts';
import { revise } from '../../core/revision.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { contentAt, download, statusOf, textAt } from '../../e2e/support/portal.ts';
import { authorAndReviewer } from '../../e2e/support/reviewed.ts';
import { blobPath } from '../cache/blobs.ts';
import { digestOf } from './digest.ts';

const [first, second, data] = ['first.pdf', 'second.pdf', 'data.csv'].map((name) => dataFile(name));
const isOnDisk = (community, file) =>
  existsSync(blobPath(join(community.data, 'cache'), entryOf(file).sha256));

describe('a decision is about content', () => {
  test('the digest is what it was when decisions were stored under it', () => {
    const item = paper({ title: 'Orbits', subjects: ['Mars'] }, { files: [entryOf(first)] });
    expect(digestOf(item)).toBe('f582a2f31195db2f05d67542575561319c076aa34a2c3a136aa8df5e48a7753f');
    const metadata = { laterField: '', laterList: [], ...item.content.metadata };
    expect(digestOf(edited(item, { metadata, embargo: '2999-01-01', caching: 'link' }))).toBe(
      digestOf(item),
    );
    expect(digestOf(edited(item, { files: [entryOf(second)] }))).not.toBe(digestOf(item));
  });

  test('a rejection outlasts a copy setting, the end of review, an embargo and a withdrawal', async () => {
    const { community, attach, send, decide, statusOf: moderationOf } = await authorAndReviewer();
    let item = await send(paper('A', { files: attach(first), embargo: '2999-01-01' }));
    decide(item, 'Out of scope');
    item = await send(edited(item, { caching: 'popular' }));
    expect(await moderationOf(item)).toBe('rejected');
    community.arc.community.setReview(false);
    item = await send(edited(item, { embargo: '' }));
    expect(await moderationOf(item)).toBe('rejected');
    const gone = await send(withdrawn(item));
    item = await send(edited({ ...item, lineage: gone.lineage }, {}));
    expect([await moderationOf(item), await community.titles()]).toEqual(['rejected', []]);
    await send(edited(item, {}, 'Mended'));
    expect(await community.titles()).toEqual(['Mended']);
  });

  test('an approved embargo ends without a second review, also while an edit waits', async () => {
    const { attach, send, decide, urlOf, statusOf: moderationOf } = await authorAndReviewer();
    for (const title of [undefined, 'Edited']) {
      const item = await send(paper('A', { files: attach(first), embargo: '2999-01-01' }));
      decide(item);
      expect(await statusOf(urlOf(item, first.name))).toBe(403);
      await send(edited(await send(edited(item, {}, title)), { embargo: '' }));
      expect(await moderationOf(item)).toBe(title && 'review');
      expect(await download(urlOf(item, first.name))).toEqual(first.buffer);
    }
  });
});

describe('while an edit waits', () => {
  test.each([second, { ...second, name: first.name }])(
    'the approved file outlives its rejected replacement $name',
    async (replacement) => {
      const { community, tab, attach, send, decide, urlOf } = await authorAndReviewer();
      const item = await send(paper('A', { files: attach(first) }));
      decide(item);
      tab.files.clear();
      await send(edited(item, { files: attach(replacement) }));
      expect(await download(urlOf(item, first.name))).toEqual(first.buffer);
      decide(item, 'Wrong file');
      await community.restart();
      expect(await download(urlOf(item, first.name))).toEqual(first.buffer);
      decide(item);
      expect(await download(urlOf(item, replacement.name))).toEqual(second.buffer);
      expect(isOnDisk(community, first)).toBe(false);
    },
  );

  test('an embargo that has ended stays ended when its file is replaced', async () => {
    const { attach, send, decide, urlOf } = await authorAndReviewer();
    const item = await send(paper('A', { files: attach(first), embargo: '2999-01-01' }));
    decide(item);
    const opened = await send(edited(item, { embargo: '' }, 'Edited'));
    await send(edited(opened, { files: attach(second) }));
    expect(await download(urlOf(item, first.name))).toEqual(first.buffer);
  });

  test('a copy outlives an edit that breaks the profile in some other way', async () => {
    const { tab, attach, send, decide, urlOf, statusOf: moderationOf } = await authorAndReviewer();
    const item = await send(paper('A', { files: attach(first), caching: 'link' }));
    decide(item);
    const copied = await send(edited(item, { caching: 'copy' }, 'Edited'));
    tab.files.clear();
    await send(edited(copied, { files: attach(second) }, ' '));
    expect(await moderationOf(item)).toBe('invalid');
    expect(await download(urlOf(item, first.name))).toEqual(first.buffer);
  });

  test('a removed file is closed at once, and a later new file does not bring it back', async () => {
    const { community, attach, send, decide, urlOf } = await authorAndReviewer();
    const item = await send(paper('A', { files: attach(first, data) }));
    decide(item);
    const without = await send(edited(item, { files: attach(first) }));
    expect(await statusOf(urlOf(item, data.name))).toBe(404);
    await send(edited(without, { files: attach(first, second) }));
    decide(item, 'No');
    expect(await statusOf(urlOf(item, data.name))).toBe(404);
    expect(await download(urlOf(item, first.name))).toEqual(first.buffer);
    expect(isOnDisk(community, data)).toBe(true);
  });

  test('a replaced file that only the tab had is not called readable', async () => {
    const { community, attach, send, decide } = await authorAndReviewer();
    const item = await send(paper('A', { files: attach(first), caching: 'link' }));
    decide(item);
    expect(await community.availability('A')).toBe('live');
    await send(edited(item, { files: attach(second) }));
    expect(await community.availability('A')).toBe('offline');
    expect(JSON.parse(await textAt(`${community.url}/api/search?readable=1`)).total).toBe(0);
  });
});

describe('the page of a withdrawn record', () => {
  const cite = ({ id, lineage }, cited = true) => ({
    ...tombstone(id, revise(lineage), 'article'),
    ...(cited && { cited }),
  });
  const orbits = () =>
    paper({
      title: 'Orbits <b>',
      abstract: 'Secret',
      creators: [{ name: 'Kepler, Johannes', orcid: '', affiliation: '' }],
    });

  test('gives the citation that readers last saw, for as long as its author says so', async () => {
    const { community, tab, send, decide, urlOf, keyOf } = await authorAndReviewer();
    const item = await send(orbits());
    decide(item);
    const gone = await send(withdrawn(await send(edited(item, {}, 'Never approved'))));
    expect(await contentAt(urlOf(item))).not.toMatch(/Orbits|Kepler/);
    expect(await tab.receipt(item.id)).toMatchObject({ citation: 'hidden' });
    const cited = await send(cite(gone));
    expect(await statusOf(urlOf(item))).toBe(410);
    expect(await contentAt(urlOf(item))).toMatch(/withdrawn.*Orbits <b> Johannes Kepler/);
    expect(await textAt(urlOf(item))).not.toMatch(/Secret|Never approved/);
    expect(await tab.receipt(item.id)).toMatchObject({ citation: 'shown' });
    expect(await community.titles('orbits')).toEqual([]);

    community.arc.moderation.takeDown(keyOf(item), 'Libel');
    expect(await contentAt(urlOf(item))).toMatch(/^This record has been removed(?!.*Orbits)/);
    await community.arc.moderation.undoTakedown(keyOf(item));
    await send(cite(cited, false));
    expect(await contentAt(urlOf(item))).not.toContain('Orbits');
  });

  test('gives nothing that was never listed', async () => {
    const { tab, send, urlOf } = await authorAndReviewer();
    const item = await send(orbits());
    await send(cite(item));
    expect(await contentAt(urlOf(item))).not.toContain('Orbits');
    expect((await tab.receipt(item.id)).citation).toBeUndefined();
  });
});
