// The exports of DSpace, EPrints and InvenioRDM, and saved replies of OAI-PMH.
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { remarkInEnglish } from '../../../core/bibliography/remarks.ts';
import type { Export } from '../../../core/migration/export.ts';
import { readExport } from '../../../core/migration/read.ts';
import type { Spool } from '../../../core/migration/streams/embedded.ts';
import { STATE_FOLDER } from '../../publish/database.ts';
import { DiskFile } from '../../publish/disk-file.ts';
import { idOfIdentifier } from '../identity.ts';
import { type Origin, passOver, placeRecord, withdraw } from '../placing.ts';
import type { Run } from '../run.ts';
import { diskFile } from './disk.ts';

/** Gives the paths of the files that its records name. */
export async function importExport(run: Run, source: Export, origin: Origin): Promise<string[]> {
  const folder = join(run.root, STATE_FOLDER, 'embedded');
  const named: string[] = [];
  let count = 0;
  // An embedded file waits on the disk until its record has been read to the end.
  const spool = (): Spool => {
    const path = join(folder, String(count++));
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, '');
    return { write: (bytes) => appendFileSync(path, bytes), close: () => diskFile(path) };
  };
  try {
    for await (const item of readExport(source, { spool })) {
      if ('reason' in item) {
        const place = item.line > 1 ? `${item.path}, line ${item.line}` : item.path;
        if (item.identifier) withdraw(run, idOfIdentifier(item.identifier), origin.kind);
        else if (item.reason === 'deleted') run.report.countRecord('deleted in the source');
        else passOver(run, place, remarkInEnglish(item));
        continue;
      }
      await placeRecord(run, item, origin);
      for (const { origin: from } of item.files) {
        if (from.kind === 'path') named.push(from.path);
        else if (from.kind === 'embedded' && from.bytes instanceof DiskFile)
          rmSync(from.bytes.path, { force: true });
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return named;
}
