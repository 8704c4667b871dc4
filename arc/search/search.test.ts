import { Meilisearch } from 'meilisearch';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { creatorNamed } from '../../core/record.ts';
import { Community } from '../../e2e/support/community.ts';
import { edited, paper, withdrawn } from '../../e2e/support/papers.ts';
import { removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { lacks, startMeilisearch } from '../../e2e/support/tools.ts';

const folder = scratchFolder();
let meilisearch;
beforeAll(async () => {
  if (!lacks('meilisearch')) meilisearch = await startMeilisearch(folder);
});
afterAll(async () => {
  await meilisearch?.stop();
  removeFolder(folder);
});

function start(search, url = meilisearch?.url) {
  return Community.start({ search }, { MEILI_URL: url, MEILI_MASTER_KEY: meilisearch?.key });
}

describe.for(['embedded', 'meilisearch'])('the %s index', (engine) => {
  test.skipIf(engine === 'meilisearch' && lacks(engine))('keeps the contract', async () => {
    const community = await start(engine);
    const tab = await community.archivelet();
    const orbits = paper({ title: 'Planetary orbits', creators: [creatorNamed('Müller, Zoë')] });
    const tides = paper({ title: 'Tides', abstract: 'How orbits of planetary moons move seas.' });
    await tab.put(tides, orbits, paper('基于神经网络的机器翻译研究'));
    await expect.poll(() => community.search()).toMatchObject({ engine, total: 3 });

    const ranked = async (q) => (await community.search(q)).hits.map(({ title }) => title);
    expect(await ranked('orbits')).toEqual(['Planetary orbits', 'Tides']);
    expect(await ranked('"planetary orbits"')).toEqual(['Planetary orbits']);
    expect(await ranked('orbits seas')).toEqual(['Tides']);
    expect(await ranked('muller zoe')).toEqual(['Planetary orbits']);
    expect(await ranked('tid')).toEqual(['Tides']);
    expect(await ranked('机器翻译')).toEqual(['基于神经网络的机器翻译研究']);
    for (const odd of ['"', 'a AND', 'NEAR(', '*', "'; --", '\0', 'x '.repeat(2000)]) {
      expect(await community.search(odd)).toMatchObject({ engine });
    }

    await tab.put(withdrawn(orbits), edited(tides, {}, 'Waves'));
    await expect.poll(() => ranked('waves')).toEqual(['Waves']);
    expect(await community.search('orbits')).toMatchObject({ engine, total: 1 });
  });
});

describe.skipIf(lacks('meilisearch'))('Meilisearch', () => {
  test('a deleted index is rebuilt without a restart', async () => {
    const community = await start('meilisearch');
    await (await community.archivelet()).publish('Harmonices mundi');
    await expect.poll(() => community.titles('Harmonises')).toHaveLength(1);
    const client = new Meilisearch({ host: meilisearch.url, apiKey: meilisearch.key });
    for (const { uid } of (await client.getRawIndexes()).results) {
      await client.deleteIndex(uid).waitTask({ timeout: 30_000 });
    }
    expect(await community.titles('Harmonices')).toHaveLength(1);
    await expect.poll(() => community.titles('Harmonises')).toHaveLength(1);
  });

  test('while it refuses the embedded index answers, and it catches up afterwards', async () => {
    const community = await start('meilisearch');
    community.env.MEILI_MASTER_KEY = 'no longer the key';
    await community.restart();
    await (await community.archivelet()).publish('Somnium');
    await expect
      .poll(() => community.search('Somnium'))
      .toMatchObject({ engine: 'embedded', total: 1 });
    community.env.MEILI_MASTER_KEY = meilisearch.key;
    await community.restart();
    await expect
      .poll(() => community.search('Somnum'))
      .toMatchObject({ engine: 'meilisearch', total: 1 });
  });
});
