import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { baseUrlFrom } from '../../arc/harvest/identify.ts';
import { OaiClient } from '../../arc/harvest/oai-client.ts';
import type { Wait } from '../../arc/harvest/retries.ts';
import { Web, type WebOptions } from '../../arc/harvest/web.ts';
import { digestOf } from '../../core/intake/likeness.ts';
import { formatSize } from '../../core/text/size.ts';
import { UserError } from '../../core/user-error.ts';
import { STATE_FOLDER } from '../publish/database.ts';
import { Progress } from '../publish/progress.ts';
import { printable } from '../publish/wording.ts';
import type { ImportSettings } from '../settings/settings.ts';
import { reportAbsences } from './absences.ts';
import { Downloads } from './downloads.ts';
import { slugOf } from '../publish/file-names.ts';
import { existingFolder, foldersById, liesIn } from './record-folders.ts';
import { Report } from './report.ts';
import type { Run } from './run.ts';
import { importLocal } from './sources/local.ts';
import { importRepository } from './sources/oai.ts';
import { withState } from './workplace.ts';

const KNOWN_SOURCES =
  "It reads DSpace's Simple Archive Format and CSV, EPrints XML, the JSON of Zenodo and InvenioRDM, OAI-PMH, Kepler's own export, and bibliographies and tables whose header names Title, and Authors or DOI.";

/** What tests put in place of the real waits and of the judgement of addresses. */
export type Network = Pick<WebOptions, 'isPublic' | 'timeoutMs'> & { wait?: Wait };

type Source = { url: string } | { path: string };

function sourceOf(text: string, { into, sets = [] }: ImportSettings): Source {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) return { url: baseUrlFrom(text) };
  if (!existsSync(text))
    throw new UserError(`There is no file or folder ${text}. A base URL begins with https://.`);
  if (sets.length > 0)
    throw new UserError('--sets is for an OAI-PMH base URL, and not for an export.');
  const path = realpathSync(text);
  if (existsSync(into) && liesIn(realpathSync(into), path))
    throw new UserError(`In ${into} the export would itself be published. Move it out of there.`);
  return { path };
}

/** One for each source, so that an import from another does not replace it. */
function reportPath(source: Source, { into, sets = [] }: ImportSettings): string {
  const [name, whole] =
    'url' in source ? [new URL(source.url).host, source.url] : [basename(source.path), source.path];
  const mark = digestOf([whole, ...sets].join(' ')).slice(0, 4);
  return join(into, STATE_FOLDER, 'reports', `${slugOf(name)}-${mark}.csv`);
}

function progressOf({ report, expected, step }: Run): string {
  const of = expected ? ` of ${Math.max(expected, report.records).toLocaleString('en')}` : '';
  return step ?? `${report.records.toLocaleString('en')}${of} records, ${formatSize(report.bytes)}`;
}

async function fill(
  root: string,
  source: Source,
  settings: ImportSettings,
  network: Network,
): Promise<void> {
  await withState(root, async (state, staging) => {
    const folders = foldersById(root);
    const web = new Web({ ...network, email: settings.adminEmail });
    const [progress, report] = [new Progress(), new Report(reportPath(source, settings))];
    const ending = new AbortController();
    const run: Run = {
      root,
      state,
      staging,
      report,
      folders,
      downloads: new Downloads(web, network.wait),
      seen: new Set(),
      listed: new Map(),
      bringsBack: settings.bringBack === true,
      opensUnstated: settings.openFiles === true,
      say(line) {
        progress.say(line);
        progress.show(() => progressOf(run));
      },
    };
    progress.show(() => progressOf(run));
    try {
      if ('url' in source) {
        const client = new OaiClient(source.url, web, ending.signal, network.wait);
        await importRepository(run, client, source.url, settings.sets ?? []);
        if (report.records === 0)
          throw new UserError(
            `${source.url} lists no records${settings.sets?.[0] ? ' in these sets' : ''}.`,
          );
      } else await importLocal(run, source.path);
      reportAbsences(run);
    } finally {
      ending.abort();
      progress.close();
      report.close();
      if (report.records === 0) rmSync(report.path);
      staging.discard();
      await web.close();
      if (report.records > 0) console.log(report.summary(settings.into).map(printable).join('\n'));
    }
    if ('url' in source || report.hasRead) return;
    const what = report.records > 0 ? '' : ` ${KNOWN_SOURCES}`;
    throw new UserError(`No record can be read from ${source.path}.${what}`);
  });
}

export async function importInto(
  text: string,
  settings: ImportSettings,
  network: Network = {},
): Promise<void> {
  const source = sourceOf(text, settings);
  const isNew = !existsSync(settings.into);
  if (isNew) mkdirSync(settings.into, { recursive: true });
  const root = existingFolder(settings.into);
  try {
    await fill(root, source, settings, network);
  } catch (error) {
    // A first run that finds nothing to report on leaves nothing behind.
    const reports = join(root, STATE_FOLDER, 'reports');
    if (
      isNew &&
      readdirSync(root).length <= 1 &&
      existsSync(reports) &&
      readdirSync(reports).length === 0
    ) {
      rmSync(join(root, STATE_FOLDER), { recursive: true });
      rmdirSync(root);
    }
    throw error instanceof UserError ? new UserError(printable(error.message)) : error;
  }
}
