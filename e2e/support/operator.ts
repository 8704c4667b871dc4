import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Community } from './community.ts';
import { dataFile, sha256Of } from './papers.ts';
import { removeFolder, scratchFolder } from './server.ts';

export { contentsOf } from './contents.ts';

/** An empty folder for the length of one Vitest test. */
export function testFolder() {
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** A running community with one author, whose one paper Arc has copied. */
export async function communityWithPaper(...given: Parameters<typeof Community.start>) {
  const community = await Community.start(...given);
  const ada = await community.archivelet();
  const file = dataFile('tables.dat');
  const paper = await ada.publish('Rudolphine tables', [file]);
  await expect.poll(() => ada.copyState(paper.id)).toBe('held');
  const hash = sha256Of(file.buffer);
  return { community, ada, file, paper, cached: join('cache', hash.slice(0, 2), hash) };
}
