import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { migrate } from '../../core/storage/migrations.ts';
import Sqlite from '../../core/sqlite.ts';
import { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { communityWithPaper, contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { kepler } from '../../e2e/support/server.ts';
import { SCHEMAS } from './databases.ts';

describe.each(Object.entries(SCHEMAS))('%s', (name, steps) => {
  test('from a newer release, every command refuses it untouched', async () => {
    const [community, source] = [await Community.start(), await repositoryServer(['A'])];
    await community.stop();
    new Sqlite(join(community.data, name))
      .exec(`PRAGMA user_version = ${steps.length + 1}`)
      .close();
    const before = contentsOf(community.data);
    for (const command of [
      ['serve', '--port', '0'],
      ['relay', '--port', '0'],
      ['arc', '--port', '0', '--relay', community.url],
      ['harvest', source.url],
      ['backup', testFolder()],
      ['doctor'],
    ]) {
      const { code, stdout, stderr } = await kepler([...command, '--data', community.data]);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('by a newer Kepler')]);
    }
    expect(contentsOf(community.data)).toEqual(before);
  });

  test('an upgrade keeps its rows, runs each step once, and is undone whole if one fails', async () => {
    const { community } = await communityWithPaper();
    await community.stop();
    const database = new Sqlite(join(community.data, name));
    const table = name.startsWith('catalogue') ? 'records' : 'archivelets';
    const rows = () => database.prepare<[], object>(`SELECT * FROM ${table}`).all();
    const [row] = rows();
    const next = [...steps, `ALTER TABLE ${table} ADD runs INTEGER DEFAULT 0`];

    expect(() => migrate(database, [...next, 'DROP TABLE absent'])).toThrow('no such table');
    expect(rows()).toEqual([row]);
    next.push(`UPDATE ${table} SET runs = runs + 1`);
    migrate(database, next);
    migrate(database, next);
    expect(rows()).toEqual([{ ...row, runs: 1 }]);
    expect(database.pragma('user_version', { simple: true })).toBe(next.length);
    database.close();
  });
});
