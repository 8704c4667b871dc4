import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Meilisearch } from 'meilisearch';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { lacks } from '../../e2e/support/tools.ts';
import { findProgram } from './program.ts';
import { supervise } from './supervisor.ts';
import type { SupervisedServer } from './supervisor.ts';

const patience = { timeout: 60_000 };

function isHealthy(url: string): Promise<boolean> {
  return new Meilisearch({ host: url }).isHealthy();
}

function clientOf({ url, key }: SupervisedServer): Meilisearch {
  return new Meilisearch({ host: url, apiKey: key, defaultWaitOptions: patience });
}

describe('a supervised Meilisearch', { timeout: 120_000 }, () => {
  const say = vi.fn<(line: string) => void>();
  const servers: SupervisedServer[] = [];
  let dataDir: string;

  beforeEach(async ({ skip }) => {
    dataDir = await mkdtemp(join(tmpdir(), 'kepler-meilisearch-'));
    say.mockClear();
    const reason = lacks('meilisearch');
    if (reason !== false) skip(reason);
  });

  afterEach(async () => {
    await Promise.all(servers.splice(0).map((server) => server.stop()));
    await rm(dataDir, { recursive: true, force: true });
  });

  async function start(env = process.env): Promise<SupervisedServer> {
    const program = findProgram(env, { emulate: true }) ?? expect.unreachable();
    const server = await supervise(program, { dataDir, env, say });
    servers.push(server);
    return server;
  }

  it('answers on loopback, to the holder of its key only, until it is stopped', async () => {
    const server = await start();

    expect(new URL(server.url).hostname).toBe('127.0.0.1');
    expect((await clientOf(server).getIndexes()).total).toBe(0);
    expect((await fetch(`${server.url}/indexes`)).status).toBe(401);
    expect(await readdir(dataDir)).toEqual(['meilisearch']);
    expect(await readdir(join(dataDir, 'meilisearch'))).toContain('data.ms');

    await server.stop();
    expect(await isHealthy(server.url)).toBe(false);
    expect(say).not.toHaveBeenCalled();
  });

  it.runIf(process.platform === 'linux')('keeps its key out of the process list', async () => {
    const server = await start();

    const commandLine = await readFile(`/proc/${String(server.pid())}/cmdline`, 'utf8');
    expect(commandLine).toContain('--no-analytics');
    expect(commandLine).not.toContain(server.key);
  });

  it('ignores MEILI_ settings that are meant for another server', async () => {
    const server = await start({ ...process.env, MEILI_IMPORT_DUMP: join(dataDir, 'absent.dump') });

    expect(await isHealthy(server.url)).toBe(true);
  });

  it('comes back after each crash, a little later, with its address, key and data', async () => {
    const server = await start();
    const client = clientOf(server);
    await client.createIndex('records').waitTask();

    for (const crashes of [1, 2]) {
      process.kill(server.pid() ?? expect.unreachable(), 'SIGKILL');
      await expect.poll(() => say.mock.calls, patience).toHaveLength(crashes);
      await expect.poll(() => client.isHealthy(), patience).toBe(true);
    }

    expect((await client.getRawIndex('records')).uid).toBe('records');
    expect(say.mock.calls.flat()).toEqual([
      'Meilisearch stopped (SIGKILL); restarting it in 0.5 s.',
      'Meilisearch stopped (SIGKILL); restarting it in 1 s.',
    ]);
  });

  it('keeps its indexes from one start to the next', async () => {
    const first = await start();
    await clientOf(first).createIndex('records').waitTask();
    await first.stop();

    expect((await clientOf(await start()).getIndexes()).total).toBe(1);
  });

  it('starts afresh over a database that another version wrote', async () => {
    const database = join(dataDir, 'meilisearch', 'data.ms');
    await mkdir(database, { recursive: true });
    await writeFile(join(database, 'VERSION'), '0.30.5');

    expect(await isHealthy((await start()).url)).toBe(true);
  });

  it.for([
    { ending: 'is killed with SIGKILL', signal: 'SIGKILL' as const },
    { ending: 'runs out of work without stopping it', signal: undefined },
  ])('does not outlive a parent that $ending', async ({ signal }) => {
    const tools = new URL('../../e2e/support/tools.ts', import.meta.url).href;
    const script = `
      const { startMeilisearch } = await import(${JSON.stringify(tools)});
      console.log((await startMeilisearch(${JSON.stringify(dataDir)})).url);
      process.stdin.resume();`;
    const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
    const parent = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void parent.kill('SIGKILL'));
    const url = String(await once(createInterface(parent.stdout), 'line'));
    expect(await isHealthy(url)).toBe(true);

    if (signal) parent.kill(signal);
    else parent.stdin.end();

    await expect.poll(() => isHealthy(url), patience).toBe(false);
  });
});
