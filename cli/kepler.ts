#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Argument, Command, type Option } from 'commander';
import type { ExportFormat } from '../core/bibliography/write.ts';
import { UserError } from '../core/user-error.ts';
import manifest from '../package.json' with { type: 'json' };
import { scheduleOptions } from './backup/options.ts';
import { publishOptions } from './publish/options.ts';
import {
  adminEmailOption,
  arcOptions,
  type ArcSettings,
  dataOption,
  doctorOptions,
  type DoctorSettings,
  type HarvestSettings,
  importOptions,
  type ImportSettings,
  option,
  origin,
  PART_NAMES,
  type PartName,
  type PublishSettings,
  redisOption,
  relayOptions,
  type RestoreSettings,
  secretOption,
  serverOptions,
  type ServeSettings,
  sets,
  wholeNumber,
} from './settings/settings.ts';
import { explainSystemError } from './system/system-errors.ts';

// Where there is plenty of memory, V8 lets the heap grow to four times what is in use.
setFlagsFromString('--heap-growing-percent=40');

const program = new Command('kepler').description(manifest.description).version(manifest.version);

function command(name: string, description: string, options: Option[]): Command {
  const created = program.command(name).description(description);
  for (const each of options) created.addOption(each);
  return created;
}

// Each command loads its own code, so that --help and small commands start at once.
async function serve(settings: ServeSettings, arcSettings?: ArcSettings): Promise<void> {
  await (await import('./server/serve.ts')).serve(settings, arcSettings, import.meta.dirname);
}

command('serve', 'run the app, the relay and Arc on one port', [
  ...serverOptions(),
  ...scheduleOptions(),
  ...relayOptions(),
  ...arcOptions(),
]).action((settings: ServeSettings & ArcSettings) => serve(settings, settings));

command('relay', 'run the relay alone', [
  ...serverOptions(),
  ...scheduleOptions(),
  ...relayOptions(),
  redisOption(),
  secretOption(),
]).action((settings: ServeSettings) => serve(settings));

command('arc', 'run Arc and the app, with a relay that runs elsewhere', [
  option('--relay <url>', "the relay's address").argParser(origin).makeOptionMandatory(),
  ...serverOptions(),
  ...scheduleOptions(),
  ...arcOptions(),
  secretOption(),
]).action((settings: ServeSettings & ArcSettings) => serve(settings, settings));

command('publish', 'publish a folder as an archivelet, with no browser', publishOptions())
  .argument('<folder>', 'files, and folders that each have a record.json')
  .action(async (folder: string, settings: PublishSettings) => {
    await (await import('./publish/publish.ts')).publish(folder, settings);
  });

command('import', "write record folders from another repository's export", importOptions())
  .argument(
    '<source>',
    'an export or a bibliography (a file, zip or folder), or an OAI-PMH base URL',
  )
  .action(async (source: string, settings: ImportSettings) => {
    await (await import('./import/import.ts')).importInto(source, settings);
  });

command('open-files', 'open the imported files whose source states no access', [
  option('--dry-run', 'list them, and change nothing'),
])
  .argument('<folder>', 'a folder that "kepler import" filled')
  .action(async (folder: string, settings: { dryRun?: boolean }) => {
    await (await import('./import/open-files.ts')).openFiles(folder, settings);
  });

command('to-sheet', "write a folder's records to a spreadsheet, to mend them in bulk", [])
  .argument('<folder>', 'a folder of records')
  .argument('<sheet>', 'a new CSV file, outside the folder')
  .action(async (folder: string, sheet: string) => {
    await (await import('./import/sheet/to-sheet.ts')).toSheet(folder, sheet);
  });

command('from-sheet', "show what an edited spreadsheet changes in a folder's records", [
  option('--apply', 'also write the changes'),
])
  .argument('<folder>', 'a folder of records')
  .argument('<sheet>', 'what "kepler to-sheet" wrote, saved as CSV or .xlsx')
  .action(async (folder: string, sheet: string, settings: { apply?: boolean }) => {
    await (await import('./import/sheet/from-sheet.ts')).fromSheet(folder, sheet, settings);
  });

command('convert', 'print what the app would import from a bibliography, an export or a PDF', [
  option('--to <format>', 'the format to print')
    .choices(['csl-json', 'bibtex', 'ris'])
    .default('csl-json'),
])
  .argument(
    '<file>',
    'a bibliography, such as BibTeX, RIS, CSV or .xlsx, a repository’s export, or a PDF',
  )
  .action(async (file: string, { to }: { to: ExportFormat }) => {
    await (await import('./convert.ts')).convert(file, to);
  });

command('harvest', 'add an OAI-PMH repository, and harvest it now', [
  dataOption(),
  option('--sets <specs>', 'only these sets, with commas between; "all" lifts the limit').argParser(
    sets,
  ),
  option('--every <hours>', 'how often a server harvests it again (default: 24)').argParser(
    wholeNumber(1, 8760),
  ),
  option('--full', 'fetch everything, not only what has changed'),
  adminEmailOption(),
])
  .argument('<base-url>')
  .action(async (url: string, settings: HarvestSettings) => {
    await (await import('./harvest.ts')).harvest(url, settings, import.meta.dirname);
  });

command('export', "write the community's own records and files as a BagIt bag", [dataOption()])
  .argument('<target>', 'a new or empty folder')
  .action(async (target: string, { data }: { data: string }) => {
    await (await import('./export/export.ts')).exportRecords(target, data);
  });

command('backup', 'copy a data folder, even while a server is using it', [
  dataOption(),
  option('--full', 'copy every file, and share none with earlier backups'),
])
  .argument('<target>', 'a new or empty folder')
  .action(async (target: string, { data, full }: { data: string; full?: boolean }) => {
    await (await import('./backup/backup.ts')).backup(target, data, full);
  });

command('restore', 'verify a backup, restore it, and replay the journal of what was hidden since', [
  dataOption(),
  option('--replace', "set a stopped server's databases aside, and restore in their place"),
  option(
    '--journal <path>',
    "a journal folder, data folder or file (default: the data folder's own)",
  ),
  option('--skip-damaged', 'do without the cached files that are damaged in the backup'),
])
  .argument('<backup>', 'a folder that "kepler backup" made')
  .action(async (backup: string, settings: RestoreSettings) => {
    await (await import('./backup/restore.ts')).restore(backup, settings);
  });

command('accept-loss', 'let the next start begin a lost part of the data folder anew', [
  dataOption(),
])
  .addArgument(new Argument('<part>', 'the part that is gone for good').choices(PART_NAMES))
  .action(async (part: PartName, { data }: { data: string }) => {
    (await import('./data-folder/parts/accept-loss.ts')).acceptLoss(part, data);
  });

command(
  'doctor',
  'check the set-up and every cached file, changing nothing',
  doctorOptions(),
).action(async (settings: DoctorSettings) => {
  await (await import('./doctor/doctor.ts')).doctor(settings);
});

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof UserError ? error.message : explainSystemError(error);
  if (message === undefined) throw error;
  program.error(`error: ${message}`);
}
