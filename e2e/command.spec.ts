import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from '../core/sqlite.ts';
import { expect, test } from './support/fixtures.ts';
import { statusOf } from './support/portal.ts';
import { kepler, KeplerProcess } from './support/server.ts';

async function expectRefusal(args: string[], message: string, env = {}) {
  const { code, stderr } = await kepler(args, { KEPLER_SEARCH: 'embedded', ...env });
  expect(stderr).toContain(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect(code).toBe(1);
}

test('the server prints its three addresses and nothing else', async ({ server, author }) => {
  await expect(author.online).toBeVisible();
  const secret = readFileSync(join(server.data, 'admin-secret'), 'utf8').trim();
  expect(server.output).toBe(
    `Kepler is ready.\n  Portal: ${server.url}/\n  App:    ${server.url}/app/\n  Admin:  ${server.url}/admin#secret=${secret}\n`,
  );
  expect(await statusOf(`${server.url}/healthz`)).toBe(200);
  expect(await statusOf(`${server.url}/app/kepler.xsd`)).toBe(200);
  expect(await statusOf(`${server.url}/app/record.schema.json`)).toBe(200);
});

test('each mistake at start-up gets one line that names it', async ({ server }, info) => {
  const data = ['--data', info.outputPath('data')];
  const file = info.outputPath('a-file');
  writeFileSync(file, '');
  await expectRefusal(
    ['serve', ...data, '--port', String(server.port)],
    `Port ${server.port} is in use`,
  );
  await expectRefusal(['serve', '--data', join(file, 'data')], 'Cannot write to the data folder');
  await expectRefusal(['serve', '--port', '0', '--data', server.data], 'Another Kepler is using');
  await expectRefusal(['serve', '--colour'], "unknown option '--colour'");
  await expectRefusal(['serve'], 'whole number from 0 to 65535', { KEPLER_PORT: 'eighty' });
  await expectRefusal(['serve', '--search', 'solr'], 'auto, meilisearch, embedded');
  await expectRefusal(['serve', '--cache-quota', 'lots'], 'such as 500MB');
  await expectRefusal(['serve', ...data, '--host', '0.0.0.0'], 'needs --public-url');
  await expectRefusal(['serve', '--public-url', 'https://example.org/papers'], 'no path');
  const arc = ['arc', ...data, '--port', '0', '--relay', server.url];
  await expectRefusal(arc, 'Give --relay-secret');
  await expectRefusal(
    [...arc, '--relay-secret', 'not-the-right-secret'],
    'refuses this --relay-secret',
  );
  expect(await statusOf(`${server.url}/healthz`)).toBe(200);
});

test('data from a newer release is refused untouched', async ({ server }) => {
  await server.stop();
  const path = join(server.data, 'catalogue.sqlite');
  new Sqlite(path).exec('PRAGMA user_version = 999').close();
  const before = readFileSync(path);
  await expectRefusal(['serve', '--port', '0', '--data', server.data], 'written by a newer Kepler');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('with no Meilisearch to be had, one line says how to get it', async () => {
  const bare = await KeplerProcess.start(['serve'], {
    PATH: '',
    KEPLER_CACHE: test.info().outputPath(),
  });
  try {
    expect(bare.output).toMatch(/^Search uses the embedded index\..*MEILI_URL\.\nKepler is ready/);
    expect(await bare.search()).toMatchObject({ engine: 'embedded' });
  } finally {
    await bare.dispose();
  }
});
