import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import { noData, refuseUnfit } from '../data-folder/data-folder.ts';
import { DatabaseReader } from '../data-folder/database-reader.ts';
import { CACHE, CATALOGUE, DATABASE_OF } from '../data-folder/databases.ts';
import { ROLES, runningServers } from '../data-folder/folder-locks.ts';
import { describeFault, type Fault, faultsOf } from '../data-folder/parts/expectation.ts';
import type { DoctorSettings } from '../settings/settings.ts';
import { type Finding, ok, problem, warning } from './finding.ts';
import { checkMail } from './mail.ts';
import { checkHealth, checkRoute, checkScheme, checkSearch } from './services.ts';
import { checkCache, checkDatabase, checkJournal, checkPermissions, checkRoom } from './storage.ts';

type Check = () => Finding | Finding[] | Promise<Finding | Finding[]>;

const LABEL_WIDTH = 9;

function checkNode(): Finding {
  const [ours, least] = [process.versions.node, manifest.engines.node.replace('>=', '')];
  return ours.localeCompare(least, 'en', { numeric: true }) >= 0
    ? ok(`Kepler ${manifest.version} runs on Node.js ${ours}.`)
    : problem(`Node.js ${ours} is too old. Install ${least} or later.`);
}

/** Only a server that holds this folder is asked, at the addresses that it was started with. */
async function checkServer(folder: string, given: string | undefined): Promise<Finding[]> {
  const running = runningServers(folder);
  const publicUrl = given ?? running[0]?.publicUrl;
  const scheme = publicUrl ? [checkScheme(publicUrl)] : [];
  if (!publicUrl || running.length === 0) {
    return [...scheme, warning('No server is running. Start it to have its address checked too.')];
  }
  const localUrls = [...new Set(running.map(({ localUrl }) => localUrl))];
  return [
    ...scheme,
    ...(await Promise.all([...localUrls.map(checkHealth), checkRoute(publicUrl)])),
  ];
}

/** A part that is missing has been reported, so the checks of its content are left out. */
function checksOf(reader: DatabaseReader, faults: Fault[], settings: DoctorSettings): Check[] {
  const { folder } = reader;
  const has = (path: string): boolean =>
    existsSync(join(folder, path)) && !faults.some((fault) => fault.path === path);
  const roles = ROLES.filter((role) => has(DATABASE_OF[role]));
  if (roles.length === 0 && faults.length === 0) throw noData(folder);
  const ofArc: Check[] = [
    () => checkRoom(reader, settings.cacheBudget),
    () => (has(CACHE) ? checkCache(reader) : []),
    () => checkSearch(settings.search, process.env),
    () => checkMail(settings),
  ];
  return [
    () => checkPermissions(folder),
    ...roles.map((role) => () => checkDatabase(reader, DATABASE_OF[role])),
    ...roles
      .filter((role) => has(JOURNAL_FILES[role]))
      .map((role) => () => checkJournal(folder, role)),
    ...(has(CATALOGUE) ? ofArc : []),
    () => checkServer(folder, settings.publicUrl),
  ];
}

/** Checks a set-up and says what to do about it. It changes nothing. */
export async function doctor(settings: DoctorSettings): Promise<void> {
  // Several checks may stumble over one damaged database.
  const problems = new Set<string>();
  async function report(check: Check): Promise<void> {
    const found = await (async () => check())().catch((error: unknown) =>
      problem(
        error instanceof UserError
          ? error.message
          : `A check failed (${messageOf(error)}). Run it as the user that runs the server.`,
      ),
    );
    for (const { level, text } of [found].flat()) {
      if (problems.has(text)) continue;
      if (level === 'problem') problems.add(text);
      console.log(level.padEnd(LABEL_WIDTH) + text.replaceAll('\n', '\n'.padEnd(LABEL_WIDTH + 3)));
    }
  }

  await report(checkNode);
  const reader = new DatabaseReader(resolve(settings.data), tmpdir());
  await report(async () => {
    refuseUnfit(reader.folder);
    const faults: Fault[] = [];
    for (const role of ROLES) {
      await report(() => {
        const found = faultsOf(reader, role, false);
        faults.push(...found);
        return found.map((fault) => problem(describeFault(reader.folder, fault)));
      });
    }
    for (const check of checksOf(reader, faults, settings)) await report(check);
    return [];
  });
  reader.close();
  console.log(problems.size === 0 ? '\nNo problems found.' : `\nProblems found: ${problems.size}.`);
  if (problems.size > 0) process.exitCode = 1;
}
