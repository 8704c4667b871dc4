// docs/moving.md, followed with the built command.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedZip } from '../../core/bibliography/table/package.ts';
import { administered } from '../../e2e/support/administered.ts';
import { oldServer, Target } from '../../e2e/support/moving.ts';
import { eprintsXml, pdf } from '../../e2e/support/old-exports.ts';
import { contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { kepler } from '../../e2e/support/server.ts';

async function succeeds(...args: string[]) {
  const { code, stdout, stderr } = await kepler(args);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

test('a repository moves in with its files and links, and out again', async () => {
  const [old, { community, admin }] = [await oldServer(), await administered({ cacheQuota: 50 })];
  const linked = (id: number, name: string, more = {}) => {
    old.files.set(`/${id}/1/${name}`, pdf(name));
    return [{ name, text: pdf(name), url: `${old.origin}/${id}/1/${name}`, ...more }];
  };
  const eprints = [
    { id: 39, title: 'On tieds', files: linked(39, 'thesis.pdf') },
    {
      id: 40,
      title: 'Patents',
      files: linked(40, 'patents.pdf', { security: 'staffonly', embargo: '2099-01-02' }),
    },
    { id: 41, title: 'Drafts', status: 'inbox', files: linked(41, 'drafts.pdf') },
  ];
  const device = testFolder();
  const [exported, sheet, bag] = ['export.xml', 'records.csv', 'bag'].map((name) =>
    join(device, name),
  );
  writeFileSync(exported, eprintsXml(eprints, old.origin));
  for (const [id, title, name] of [
    [39, 'On tieds', 'thesis.pdf'],
    [42, 'Orbits', 'orbits.pdf'],
  ] as const) {
    const [{ url }] = linked(id, name);
    old.repository.put(
      String(id),
      { title, identifier: url, relation: `${old.origin}/${id}/` },
      { identifier: `oai:old:${id}` },
    );
  }

  const target = new Target([community]);
  const { root } = target;
  expect(await succeeds('import', exported, '--into', root)).toContain(
    '3 records: 3 new.\n3 files: 3 copied.',
  );
  expect(await succeeds('import', old.repository.url, '--into', root)).toContain(
    '2 records: 1 new, 1 unchanged.',
  );
  old.repository.stop();
  await succeeds('to-sheet', root, sheet);
  writeFileSync(sheet, readFileSync(sheet, 'utf8').replace('On tieds', 'On tides'));
  expect(await succeeds('from-sheet', root, sheet, '--apply')).toContain('“On tieds” → “On tides”');
  expect(await succeeds('open-files', root)).toContain('orbits/orbits.pdf\n1 file opened');

  const cramped = await target.publish();
  expect(cramped).toMatchObject({
    code: 1,
    communities: [{ reason: expect.stringContaining('quota') }],
  });
  const page = `/archivelets/${cramped.communities[0].archivelet.split('/').at(-1)}`;
  await admin.post(`${page}/quota`, { quota: '1 MB' });
  const published = await target.publish();
  expect([published.code, published.records.flatMap(({ problems }) => problems)]).toEqual([0, []]);
  await admin.post(`${page}/addresses/allow`);

  const ask = (path: string) => fetch(community.url + path, { redirect: 'manual' });
  const moved = await ask('/39/');
  expect([moved.status, moved.headers.get('location')]).toEqual([
    301,
    published.url('2019-lovelace-on-tieds'),
  ]);
  for (const path of ['/39/1/thesis.pdf', '/42/1/orbits.pdf']) {
    expect((await ask(path)).status).toBe(301);
    expect(await (await fetch(community.url + path)).text()).toBe(pdf(path.slice(6)));
  }
  expect(await (await fetch(`${community.url}/40/1/patents.pdf`)).text()).not.toContain('%PDF');
  expect([(await ask('/41/')).status, (await community.search()).total]).toEqual([404, 3]);
  expect(await (await ask('/oai?verb=ListIdentifiers&metadataPrefix=oai_dc')).text()).not.toContain(
    'deleted',
  );

  await succeeds('export', bag, '--data', community.data);
  const [patents, tides] = ['patents', 'tides'].map((word) =>
    readdirSync(join(bag, 'data')).find((name) => name.includes(word))!,
  );
  const paths = readdirSync(bag, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.\w+$/.test(path),
  );
  const parts = new Map(paths.map((path) => [`bag/${path}`, readFileSync(join(bag, path))]));
  parts.set(`bag/data/${tides}/thesis.pdf`, Buffer.from(pdf('THESIS.pdf')));
  writeFileSync(`${bag}.zip`, await storedZip(parts));
  const next = new Target();
  expect(await next.import(`${bag}.zip`)).toMatch(
    /thesis.pdf: Its SHA256 checksum[^]*3 records: 2 new, 1 not imported/,
  );
  expect(await next.import(bag)).toContain('3 records: 1 new, 2 unchanged.');
  for (const name of [patents, tides])
    expect(contentsOf(next.path(name))).toEqual(contentsOf(join(bag, 'data', name)));
  expect(next.names(patents)).toEqual(['patents.pdf']);
  expect(await target.import(bag)).toContain('3 records: 3 unchanged.');
  rmSync(join(bag, 'bagit.txt'));
  await expect(next.import(join(bag, 'records.csv'))).rejects.toThrow('unfinished');
}, 90_000);
