import { RepositoryServer } from '../support/repository-server.ts';
import { expectHealthy, expectListed } from './checks.ts';
import { Site } from './site.ts';
import type { Trial } from './trial.ts';

const ROUNDS = 4;
const RECORDS = 30;

/** A first harvest makes the data folder. The later ones bring changes, beside a running server. */
async function harvestAnew(trial: Trial, repository: RepositoryServer): Promise<void> {
  const [data, titles] = [trial.path('data'), new Map<string, string>()];
  const args = ['harvest', repository.url, '--data', data];
  let site: Site | undefined;
  repository.records = [];
  for (let round = 0; round < ROUNDS && trial.goesOn; round++) {
    for (let n = 0; n < RECORDS + 5 * round; n++) {
      const [name, title] = [`n${n}x`, `Paper n${n}x r${round}x`];
      const fate = titles.has(name) ? trial.draw(4) : 'new';
      if (fate === 0) continue;
      repository.put(name, fate === 1 ? null : { title });
      if (fate === 1) titles.delete(name);
      else titles.set(name, title);
    }
    await trial.disturb(args, { resumes: true, afterKill: () => undefined });
    site ??= await Site.start(trial, data);
    await expectListed(site, [...titles.values()]);
  }
  await site?.stop();
  await expectHealthy(trial, data);
}

export async function killHarvest(trial: Trial): Promise<void> {
  const repository = await RepositoryServer.start();
  repository.pageSize = 4;
  try {
    while (trial.goesOn) await harvestAnew(trial, repository);
  } finally {
    repository.stop();
  }
}
