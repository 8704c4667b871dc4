// A process, since the backups' disk may hang. It imports little, so that it starts quickly.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { copyPath, updateCopy } from './journal-copy.ts';

export interface CopyJob {
  dataDir: string;
  folder: string;
  /** Tells the folder from a bare mount point. */
  marker: string;
  /** The path of each role's journal. */
  journals: Record<string, string>;
}

// Ctrl-C reaches this process too, and the server still wants the last entries copied.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
const { dataDir, folder, marker, journals } = JSON.parse(process.argv[2] ?? '') as CopyJob;
try {
  if (!existsSync(join(folder, marker))) throw new Error(`${folder} is not mounted.`);
  for (const [role, journal] of Object.entries(journals)) {
    const aside = updateCopy(journal, copyPath(folder, realpathSync(dataDir), role, journal));
    if (aside) console.log(aside);
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
