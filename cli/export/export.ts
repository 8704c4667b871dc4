import { hash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { openStores } from '../../arc/assembly/open-stores.ts';
import type { Stores } from '../../arc/assembly/stores.ts';
import { writeProfile } from '../../core/community.ts';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { formatDay, formatTime, systemClock } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import { fillFolder } from '../backup/fill-folder.ts';
import { snapshot } from '../backup/snapshot.ts';
import { noData, refuseNewer, refuseUnfit } from '../data-folder/data-folder.ts';
import { DatabaseReader } from '../data-folder/database-reader.ts';
import { cachePath, CATALOGUE, hasTables } from '../data-folder/databases.ts';
import { requireParts } from '../data-folder/parts/expectation.ts';
import { Progress } from '../publish/progress.ts';
import { Bag } from './bag.ts';
import { Contents } from './contents.ts';
import { ownRecords } from './own-records.ts';
import { PROFILE_FILE, readme } from './readme.ts';
import { addRecordFolder, type CopyOf } from './record-folder.ts';
import { Tally } from './tally.ts';

/**
 * A copy of the catalogue at one moment, opened as a start would: upgraded, and with whatever the
 * journal has hidden since. The data folder itself is only read.
 */
function openSnapshot(dataDir: string, scratch: string): Stores {
  const source = new DatabaseReader(dataDir, scratch);
  try {
    refuseNewer(source, ['arc']);
    requireParts(source, ['arc']);
    if (!hasTables(source, CATALOGUE)) throw noData(dataDir);
    snapshot(source, CATALOGUE, scratch, 'export');
  } finally {
    source.close();
  }
  const [from, to] = [join(dataDir, JOURNAL_FILES.arc), join(scratch, JOURNAL_FILES.arc)];
  mkdirSync(dirname(to));
  if (existsSync(from)) copyFileSync(from, to);
  return openStores(scratch, systemClock);
}

async function fillBag(
  bag: Bag,
  stores: Stores,
  dataDir: string,
  progress: Progress,
): Promise<Tally> {
  const { profile } = stores.community;
  const [now, publicUrl] = [systemClock(), stores.database.fact('publicUrl') ?? 'http://localhost'];
  // To the millisecond, since an import tells by it which of two bags is the later.
  const time = new Date().toISOString();
  const contents = new Contents(bag, profile.name, formatDay(now));
  const tally = new Tally();
  for (const record of ownRecords(stores, publicUrl)) {
    progress.show(() => `Exporting record ${tally.records + 1}`);
    // Naming another archivelet's hash must not bring its bytes into this record.
    const copyOf: CopyOf = ({ sha256, size }) =>
      stores.copies.find(record.depositor.id, sha256)?.size === size
        ? cachePath(dataDir, sha256)
        : undefined;
    const folder = record.content
      ? await addRecordFolder(bag, record, record.content, copyOf)
      : { name: '', files: [] };
    for (const { file } of folder.files.filter(({ absence }) => absence === 'damaged'))
      progress.say(`Left out ${file.name} of ${record.key}: its copy is missing or damaged.`);
    contents.add(record, folder);
    tally.add(record, folder);
  }
  bag.append(PROFILE_FILE, writeProfile(profile));
  bag.append('README.txt', readme(profile.name, publicUrl, formatTime(now), tally.summary));
  await bag.finish({
    'Source-Organization': profile.name,
    'External-Identifier': publicUrl,
    'External-Description': 'The records of a Kepler repository. See README.txt.',
    'Bagging-Date': formatDay(now),
    'Bag-Software-Agent': `Kepler ${manifest.version}`,
    'Kepler-Export-Version': '1',
    'Kepler-Export-Time': time,
    // Two servers may have one address in turn. The catalogue's id is its own, and new after a restore.
    'Kepler-Server': hash('sha256', `export ${stores.database.fact('id')}`).slice(0, 16),
  });
  return tally;
}

/** The community's own records as a bag, whether or not a server is using the data folder. */
export async function exportRecords(target: string, data: string): Promise<void> {
  const [folder, dataDir] = [resolve(target), resolve(data)];
  refuseUnfit(dataDir);
  if (!existsSync(dataDir)) throw noData(dataDir);
  if (folder.startsWith(dataDir + sep))
    throw new UserError('Put the export outside the data folder.');
  const progress = new Progress();
  const tally = await fillFolder(folder, async (work) => {
    const scratch = join(work, 'catalogue');
    mkdirSync(scratch);
    const stores = openSnapshot(dataDir, scratch);
    try {
      return await fillBag(new Bag(work), stores, dataDir, progress);
    } finally {
      stores.database.close();
      rmSync(scratch, { recursive: true });
    }
  }).finally(() => progress.close());
  console.log(`${tally.summary}\nSaved the export in ${folder}. Open index.html there to read it.`);
}
