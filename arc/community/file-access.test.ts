import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NO_END } from '../../core/record.ts';
import { dataFile, edited, paper } from '../../e2e/support/papers.ts';
import { statusOf } from '../../e2e/support/portal.ts';
import { authorAndReviewer } from '../../e2e/support/reviewed.ts';

const [text, data] = [dataFile('text.bin', 100), dataFile('data.bin', 1000)];
const newData = { ...dataFile('new'), name: data.name };
const closed = (file) => ({ ...file, embargo: NO_END });

async function approved(files) {
  const site = await authorAndReviewer();
  const item = await site.send(paper('Tides', { files: site.attach(...files) }));
  site.decide(item);
  const answers = () =>
    Promise.all([text, data].map(({ name }) => statusOf(site.urlOf(item, name))));
  return { ...site, item, answers };
}

test('closing and opening one file needs no review, and Arc keeps no copy of it meanwhile', async () => {
  const {
    community,
    item,
    attach,
    send,
    answers,
    statusOf: moderationOf,
  } = await approved([text, data]);
  const closing = await send(edited(item, { files: attach(text, closed(data)) }));
  expect([await answers(), await moderationOf(item)]).toEqual([[200, 403], undefined]);
  expect(community.arc.cache.bytes).toBe(100);
  await send(edited(closing, { files: attach(text, data) }));
  expect([await answers(), await moderationOf(item)]).toEqual([[200, 200], undefined]);
});

test('while an edit waits, readers are subject to its access for each file', async () => {
  const {
    item,
    attach,
    send,
    answers,
    statusOf: moderationOf,
  } = await approved([text, closed(data)]);
  const swapped = await send(edited(item, { files: attach(closed(text), data) }, 'Retitled'));
  expect([await answers(), await moderationOf(item)]).toEqual([[403, 200], 'review']);
  await send(edited(swapped, { files: attach(text, closed(data)) }));
  expect(await answers()).toEqual([200, 403]);
});

test.each([
  ['a closed file by an open one', closed(data), newData],
  ['an open file by a closed one', data, closed(newData)],
])('replacing %s gives readers neither while it waits', async (_, before, after) => {
  const { item, attach, send, answers } = await approved([text, before]);
  await send(edited(item, { files: attach(text, after) }));
  expect(await answers()).toEqual([200, 403]);
});

test('a file that was closed after a backup stays closed after the restore, and no other does', async () => {
  const { community, tab, item, attach, send, answers } = await approved([text, data]);
  const path = join(community.data, 'catalogue.sqlite');
  await community.stop();
  const saved = readFileSync(path);
  await community.start();
  await tab.connect();
  await send(edited(item, { files: attach(text, closed(data)) }));
  await community.stop();
  writeFileSync(path, saved);
  await community.start();
  expect(await answers()).toEqual([200, 403]);
});
