import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recordKey } from '../../arc/catalogue/keys.ts';
import { Community } from '../../e2e/support/community.ts';
import { filesAt, Folder } from '../../e2e/support/folder.ts';
import { printed, Target } from '../../e2e/support/moving.ts';
import { eprintsXml } from '../../e2e/support/old-exports.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { dataFile, edited, entryOf, held, paper, withdrawn } from '../../e2e/support/papers.ts';
import { exportRecords } from './export.ts';

async function bagOf({ data }: Community) {
  const bag = join(testFolder(), 'bag');
  await printed(() => exportRecords(bag, data));
  return bag;
}

function liveTitles(target: Target) {
  const records = target.names().map((name) => target.json(name));
  return records.flatMap((json) => (json.withdrawn ? [] : json.metadata.title)).toSorted();
}

test('a later export withdraws what was withdrawn or erased, and no other export does', async () => {
  const [old, target] = [await Community.start(), new Target()];
  const { sources, ingest, eraser, database } = old.arc;
  const [tides, orbits, moons, waves] = ['Tides', 'Orbits', 'Moons', 'Waves'].map((title) =>
    paper(title),
  );
  sources.note({ id: 'ada', name: 'Ada', lastSeen: 0 });
  ingest.accept('ada', [tides, orbits]);
  const first = await bagOf(old);
  ingest.accept('ada', [moons, waves]);
  await target.import(await bagOf(old));
  expect(await target.import(first)).toContain('changes nothing');
  expect(liveTitles(target)).toEqual(['Moons', 'Orbits', 'Tides', 'Waves']);

  ingest.accept('ada', [withdrawn(tides)]);
  eraser.eraseRecord(recordKey('ada', orbits.id), false);
  const [later, altered] = [await bagOf(old), join(testFolder(), 'altered')];
  cpSync(later, altered, { recursive: true });
  appendFileSync(join(altered, 'records.csv'), '\r\n');
  expect(await target.import(altered)).toMatch(/orbits.* It is left as it is/);
  expect(liveTitles(target)).toHaveLength(4);
  expect(await target.import(later)).toMatch(/no longer has it[^]*author has withdrawn it/);
  expect(liveTitles(target)).toEqual(['Moons', 'Waves']);

  const name = target.names().find((each) => each.includes('tides'))!;
  target.write({ [`${name}/record.json`]: { ...target.json(name), withdrawn: false } });
  const fresh = new Target();
  for (const each of [target, fresh]) for (const bag of [later, first]) await each.import(bag);
  expect([target, fresh].map(liveTitles)).toEqual([
    ['Moons', 'Tides', 'Waves'],
    ['Moons', 'Waves'],
  ]);

  // As a restore leaves it: with another id, and without what came after the backup.
  database.setFact('id', 'restored');
  eraser.eraseRecord(recordKey('ada', moons.id), false);
  ingest.accept('ada', [withdrawn(waves)]);
  expect(await fresh.import(await bagOf(old))).toMatch(/moons.* It is left as it is/);
  expect(liveTitles(fresh)).toEqual(['Moons']);
});

test('a later export closes a file that its author keeps, or whose name has gone to other bytes', async () => {
  const old = await Community.start();
  const [ada, target] = [await old.archivelet(), new Target([old])];
  const [text, kept, whole] = ['text.bin', 'kept.bin', 'interviews.bin'].map((name) =>
    dataFile(name),
  );
  const tides = await ada.publish('Tides', [text, kept, whole]);
  const copies = () => old.arc.copies.of(ada.identity.id).map(({ sha256 }) => sha256);
  await expect.poll(copies).toHaveLength(3);
  await target.import(await bagOf(old));
  const [name] = target.names();

  const redacted = { ...dataFile('redacted'), name: whole.name };
  ada.files.set(entryOf(redacted).sha256, redacted.buffer);
  const closed = [{ ...kept, embargo: '2999-01-01' }, held({ ...whole, embargo: '2999-01-01' })];
  const { metadata } = tides.content;
  const earlier = [{ metadata, files: [text, ...closed].map(entryOf), embargo: '' }];
  await ada.put(edited(tides, { files: [text, redacted].map(entryOf), earlier }));
  await expect.poll(copies).toContain(entryOf(redacted).sha256);
  await expect.poll(copies).not.toContain(entryOf(kept).sha256);
  const bag = await bagOf(old);
  await target.import(bag);
  expect(target.findings.join('\n')).toMatch(/interviews.bin: .*restricts[^]*kept.bin: .*closed/);
  const json = target.json(name);
  expect([text, kept, whole].map((file) => json.files[file.name].access)).toEqual([
    'open',
    'closed',
    '2999-01-01',
  ]);
  expect(Object.keys(await filesAt((await target.publish()).url(name)))).toEqual([text.name]);

  json.files[kept.name].access = 'open';
  await target.write({ [`${name}/record.json`]: json }).import(bag);
  expect(target.json(name).files[kept.name].access).toBe('open');
});

test('an export applies a takedown to the folder that the record was published from, and no wait for review', async () => {
  const community = await Community.start();
  const target = new Target([community]);
  const importing = (id: number, title: string) =>
    target.import(new Folder([], { 'all.xml': eprintsXml([{ id, title }]) }).path('all.xml'));
  await importing(39, 'On tides');
  await target.publish();
  const [key] = community.arc.submissions.allKeys();
  community.arc.community.setReview(true);
  await importing(40, 'Orbits');
  await target.publish();
  community.arc.moderation.takeDown(key, 'Plagiarism');
  expect(await target.import(await bagOf(community))).toContain('1 updated, 1 unchanged');
  expect(liveTitles(target)).toEqual(['Orbits']);
});

test('a withdrawal from one community leaves what came from another’s export', async () => {
  const [one, other, target] = [await Community.start(), await Community.start(), new Target()];
  const [tides, orbits] = [paper('Tides'), paper('Orbits')];
  one.arc.sources.note({ id: 'ada', name: 'Ada', lastSeen: 0 });
  one.arc.ingest.accept('ada', [tides, orbits]);
  other.arc.sources.note({ id: 'lovelace', name: 'Ada', lastSeen: 0 });
  other.arc.ingest.accept('lovelace', [tides, withdrawn(tides)]);
  await target.import(await bagOf(one));
  expect(await target.import(await bagOf(other))).not.toContain('An earlier export had it');
  expect(liveTitles(target)).toEqual(['Orbits', 'Tides']);
});
