import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import Sqlite from '../../core/sqlite.ts';
import { Community } from './community.ts';
import { dataFile, pdfFile, withdrawn } from './papers.ts';
import { download } from './portal.ts';

const OVERWRITE = `
  const fs = require('node:fs');
  const [path, size, pages] = JSON.parse(process.argv[1]);
  const file = fs.openSync(path, 'r+');
  for (const page of pages) fs.writeSync(file, Buffer.alloc(size, 0xa5), 0, size, (page - 1) * size);`;

/** Works on a database behind its server's back, with none of SQLite's safeguards. */
export function behindItsBack<T>(path: string, work: (database: Sqlite.Database) => T) {
  const database = new Sqlite(path).unsafeMode(true);
  try {
    database.pragma('foreign_keys = OFF');
    return work(database);
  } finally {
    database.close();
  }
}

export function runSql(path: string, sql: string) {
  behindItsBack(path, (database) => database.exec(sql));
}

/** Fills the first page of a table or index with garbage. That cuts off all its other pages. */
function overwritePage(path: string, name: string) {
  behindItsBack(path, (database) => {
    const sql = 'SELECT rootpage FROM sqlite_schema WHERE name = ?';
    const page = name === 'sqlite_schema' ? 1 : database.prepare(sql).pluck().get(name);
    const size = database.pragma('page_size', { simple: true });
    const version = database.pragma('user_version', { simple: true });
    database.pragma('wal_checkpoint(TRUNCATE)');
    // In a process of its own: closing the file here would end the locks of a server in this one.
    execFileSync(process.execPath, ['-e', OVERWRITE, JSON.stringify([path, size, [page]])]);
    // A write makes a running server forget the pages that it has in memory.
    if (page !== 1) database.pragma(`user_version = ${Number(version)}`);
  });
}

/** A name is a table or index whose first page is overwritten. Anything longer is SQL. */
export function harm(path: string, how: string) {
  for (const each of how.split(' + ')) (each.includes(' ') ? runSql : overwritePage)(path, each);
}

export function verdictOn(path: string) {
  return behindItsBack(path, (database) => database.pragma('integrity_check', { simple: true }));
}

export async function healthOf({ url }: { url: string }) {
  const response = await fetch(`${url}/healthz`);
  return { status: response.status, ...(await response.json()) };
}

/**
 * A server with a cached PDF that has been read once, and a record in each state that hides it.
 * The author is offline, so whatever is lost stays lost.
 */
export async function stockedCommunity() {
  const community = await Community.start();
  const { records, moderation, submissions } = community.arc;
  const tab = await community.archivelet();
  const files = {
    listed: await pdfFile('dream.pdf', ['Levania lies far away']),
    takenDown: dataFile('taken down'),
    waiting: dataFile('waiting'),
  };
  const listed = await tab.publish('Somnium', [files.listed]);
  const takenDown = await tab.publish('Hidden by the administrator', [files.takenDown]);
  const gone = await tab.publish('Hidden by its author');
  await expect.poll(() => community.titles('Levania')).toEqual(['Somnium']);
  await expect.poll(() => tab.copyState(takenDown.id)).toBe('held');
  await tab.put(withdrawn(gone));
  await expect.poll(() => records.byIdentifier(tab.identity.id, gone.id)?.hidden).toBe('withdrawn');
  moderation.takeDown(records.byIdentifier(tab.identity.id, takenDown.id)!.key, 'Not ours');
  community.arc.community.setReview(true);
  const waiting = await tab.publish('Hidden until approved', [files.waiting]);
  await expect.poll(() => tab.copyState(waiting.id)).toBe('held');
  expect(submissions.count('review')).toBe(1);
  const page = `${community.url}/records/${records.byIdentifier(tab.identity.id, listed.id)!.key}`;
  const fileUrl = `${page}/dream.pdf`;
  await download(fileUrl);
  // Reads are stored in batches, and tests compare the tables before and after.
  const { id } = records.byIdentifier(tab.identity.id, listed.id)!;
  await expect.poll(() => community.arc.counter.readsOf(id)).toBe(1);
  community.arc.counter.flush();
  tab.disconnect();
  const cached = () =>
    readdirSync(join(community.data, 'cache'), { recursive: true, encoding: 'utf8' }).toSorted();
  const catalogue = join(community.data, 'catalogue.sqlite');
  return { community, catalogue, page, fileUrl, file: files.listed.buffer, cached };
}
