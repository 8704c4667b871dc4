import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readNote, writeNote } from '../../arc/backups/notes.ts';
import Sqlite from '../../core/sqlite.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { DatabaseReader } from '../data-folder/database-reader.ts';
import { writeWhole } from './durable-files.ts';

test('the temporary files of a killed command go with the next run, and a running one’s stay', () => {
  const [folder, data, ended] = [testFolder(), testFolder(), spawnSync('true').pid];
  const kept = [`key.json.${process.ppid}.tmp`, `key.json.${ended}.bak`, `notes.${ended}.tmp`];
  const left = [`key.json.${ended}.tmp`, `last-backup.json.${process.pid}.tmp`];
  for (const name of [...kept, ...left]) writeFileSync(join(folder, name), 'a secret');
  mkdirSync(join(folder, `kepler-read.${ended}.tmpAb12Cd/catalogue.sqlite`), { recursive: true });
  new Sqlite(join(data, 'catalogue.sqlite')).exec('CREATE TABLE records (id)').close();

  writeWhole(join(folder, 'key.json'), '{}');
  const failure = { time: 1, cause: 'full', message: 'No room' } as const;
  writeNote(folder, 'command', { failure });
  const reader = new DatabaseReader(data, folder);
  reader.read('catalogue.sqlite', () => undefined);
  reader.close();
  expect(readdirSync(folder).toSorted()).toEqual(
    [...kept, 'key.json', 'last-backup.json'].toSorted(),
  );
  expect(readNote(folder, 'command')).toEqual({ failure });
});
