import { messageOf, UserError } from '../../core/user-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import { existingDataFolder, runningParts } from '../data-folder.ts';
import { CATALOGUE, databasesIn } from '../databases.ts';
import type { DoctorSettings } from '../settings.ts';
import { type Finding, ok, problem, warning } from './finding.ts';
import { checkHealth, checkRoute, checkScheme, checkSearch } from './services.ts';
import { checkCache, checkDatabase, checkPermissions, checkRoom } from './storage.ts';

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
  const running = runningParts(folder);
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

function checksOf(folder: string, settings: DoctorSettings): Check[] {
  const databases = databasesIn(folder);
  const ofArc: Check[] = [
    () => checkRoom(folder, settings.cacheBudget),
    () => checkCache(folder),
    () => checkSearch(settings.search, process.env),
  ];
  return [
    () => checkPermissions(folder),
    ...databases.map((name) => () => checkDatabase(folder, name)),
    ...(databases.includes(CATALOGUE) ? ofArc : []),
    () => checkServer(folder, settings.publicUrl),
  ];
}

/** Checks a set-up and says what to do about it. It changes nothing. */
export async function doctor(settings: DoctorSettings): Promise<void> {
  let problems = 0;
  async function report(check: Check): Promise<void> {
    const found = await (async () => check())().catch((error: unknown) =>
      problem(
        error instanceof UserError
          ? error.message
          : `A check failed (${messageOf(error)}). Run it as the user that runs the server.`,
      ),
    );
    for (const { level, text } of [found].flat()) {
      if (level === 'problem') problems++;
      console.log(level.padEnd(LABEL_WIDTH) + text.replaceAll('\n', '\n'.padEnd(LABEL_WIDTH + 3)));
    }
  }

  await report(checkNode);
  await report(async () => {
    for (const check of checksOf(existingDataFolder(settings.data), settings)) await report(check);
    return [];
  });
  console.log(problems === 0 ? '\nNo problems found.' : `\nProblems found: ${problems}.`);
  if (problems > 0) process.exitCode = 1;
}
