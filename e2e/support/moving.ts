import { readdirSync, readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import Papa from 'papaparse';
import { onTestFinished, vi } from 'vitest';
import { importInto, type Network } from '../../cli/import/import.ts';
import type { ImportSettings } from '../../cli/settings/settings.ts';
import { Folder } from './folder.ts';
import { RepositoryServer } from './repository-server.ts';

/** All that a command prints when it is run in this process, and its exit code unless that is 0. */
export async function printed(command: () => Promise<void>) {
  const lines: string[] = [];
  const spies = (['log', 'error'] as const).map((name) =>
    vi.spyOn(console, name).mockImplementation((line) => void lines.push(line)),
  );
  try {
    await command();
    if (process.exitCode) lines.push(`Exit ${process.exitCode}`);
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
  return lines.join('\n');
}

/** A folder to import into, in this process and with no real waits. */
export class Target extends Folder {
  network: Network = { wait: async () => undefined };
  /** The rows of the last import's table, each as "finding: file or field: detail". */
  findings: string[] = [];

  constructor(to: { url: string }[] = []) {
    super(to);
  }

  async import(source: string, settings: Partial<ImportSettings> = {}) {
    const said = await printed(() =>
      importInto(source, { into: this.root, ...settings }, this.network),
    );
    const table = readFileSync(/The whole table: (.*)/.exec(said)![1], 'utf8');
    const rows = Papa.parse<string[]>(table, { skipEmptyLines: true }).data.slice(1);
    this.findings = rows.map((row) => row.slice(3).filter(Boolean).join(': '));
    return said;
  }

  names(folder = '') {
    return readdirSync(this.path(folder))
      .filter((name) => !/^(\.kepler|record\.json)$/.test(name))
      .toSorted();
  }

  json(name: string) {
    return JSON.parse(readFileSync(this.path(`${name}/record.json`), 'utf8'));
  }
}

/** An old repository on loopback, with OAI-PMH in `oai_dc` and files. */
export async function oldServer() {
  const repository = await RepositoryServer.start();
  onTestFinished(() => repository.stop());
  const files = new Map<string, string | ((response: ServerResponse) => unknown)>();
  const [formats, asked] = [['oai_dc'], [] as string[]];
  const server = { repository, files, formats, asked, origin: new URL(repository.url).origin };
  repository.intercept = ({ verb, metadataPrefix = 'oai_dc' }, response) => {
    if (verb === 'ListMetadataFormats') {
      const listed = formats.map(
        (prefix) => `<metadataFormat><metadataPrefix>${prefix}</metadataPrefix></metadataFormat>`,
      );
      return repository.envelope(`<${verb}>${listed.join('')}</${verb}>`);
    }
    if (verb) return metadataPrefix !== 'oai_dc' && repository.error('cannotDisseminateFormat');
    const file = files.get(response.req.url!);
    asked.push(response.req.url!);
    response.removeHeader('content-type');
    if (typeof file === 'function') file(response);
    else response.writeHead(file === undefined ? 404 : 200).end(file);
    return response;
  };
  return server;
}
