import { setTimeout } from 'node:timers/promises';
import { personNamed } from '../../core/metadata/metadata.ts';
import { RepositoryServer } from './repository-server.ts';
import { entryOf, paper, pdfFile } from './papers.ts';
import type { Portal } from './portal.ts';
import { kepler } from './server.ts';
import { ScriptedTab } from './scripted-tab.ts';

export const ORBITS = 'Elliptical orbits in $R^3$';

type Server = Portal & { data: string };

export async function harvestInto({ data }: Server, repository: RepositoryServer) {
  const { code, stderr } = await kepler(['harvest', repository.url, '--data', data]);
  repository.stop();
  if (code !== 0) throw new Error(stderr);
}

/**
 * Fills a server with 28 works: one with every field, two versions and a PDF, which an outside
 * repository has too; 25 notes on comets; one in Chinese; and one that has nothing but an address.
 */
export async function stock(server: Server) {
  const file = await pdfFile('the orbits.pdf', ['Mars is a zeugma among the planets']);
  const orbits = paper(
    {
      title: ORBITS,
      creators: [
        { name: 'Lovelace, Ada', orcid: '0000-0002-1825-0097', affiliation: 'Analytical Society' },
        personNamed('Poincaré, Henri'),
      ],
      abstract: `The period is $$${'a^{3/2} + '.repeat(12)}b$$ in all. Tables cost $5 and $10.`,
      date: '2021-03-04',
      subjects: ['Astronomy'],
      language: 'en',
      licence: 'CC-BY-4.0',
      review: 'accepted',
      venue: 'Annals of Motion',
      volume: '7',
      issue: '2',
      pages: '11–19',
      doi: '10.1000/orbits',
    },
    { files: [entryOf(file)] },
  );
  const { metadata } = orbits.content;
  orbits.content.earlier = [
    { metadata: { ...metadata, title: 'Round orbits' }, files: [], embargo: '' },
  ];
  const tab = await (await ScriptedTab.create(server.url)).connect();
  tab.files.set(entryOf(file).sha256, file.buffer);
  await tab.put(orbits);

  const outside = await RepositoryServer.start();
  outside.pageSize = 100;
  outside.put('twin', { title: ORBITS, identifier: 'https://doi.org/10.1000/orbits' });
  outside.put('bare', { identifier: 'https://example.org/bare' });
  outside.put('zh', { title: '彗星轨道的神经网络模型', language: 'zh', date: '2019' });
  for (let n = 1; n <= 25; n++) {
    outside.put(`note${n}`, {
      title: `Comet orbits, note ${n}`,
      creator: n % 5 ? 'Halley, Edmond' : 'Herschel, Caroline',
      date: String(2016 + (n % 4)),
      subject: 'Comets',
      type: n % 2 ? 'Thesis' : 'Article',
    });
  }
  await harvestInto(server, outside);
  for (let tries = 0; (await server.search('zeugma')).total === 0; tries++) {
    if (tries === 600) throw new Error('The PDF was never indexed');
    await setTimeout(50);
  }
  const [{ url }] = (await server.search('zeugma')).hits;
  return { tab, orbits, file, url, key: url.split('/').at(-1)! };
}
