import { expect, test } from 'vitest';
import { aggregatorOf, harvester, repositoryServer } from '../../e2e/support/harvester.ts';
import { recordKey } from './keys.ts';
import { repositoryId } from './repositories.ts';

test.for([
  ['a takedown', 'before'],
  ['a takedown', 'after'],
  ['a takedown', 'before an upgrade'],
  ['an erasure', 'before'],
  ['an erasure', 'after'],
  ['an erasure', 'before an upgrade'],
])(
  '%s reaches a copy from a second address that came %s, and no namesake',
  async ([what, when]) => {
    const [direct, unrelated] = [await repositoryServer(['Libel']), await repositoryServer()];
    unrelated.put('Libel', { title: 'Tides' });
    const aggregator = await aggregatorOf(`${direct.url}/openaire`, 'Libel');
    const arc = harvester();
    for (const source of [direct, unrelated]) await arc.harvest(source);
    if (when !== 'after') await arc.harvest(aggregator);
    // An upgrade leaves this table empty until each record has been indexed anew.
    if (when === 'before an upgrade')
      arc.database.exec('DELETE FROM work_keys; UPDATE records SET work = id');
    const key = recordKey(repositoryId(direct.url), 'oai:test:Libel');
    if (what === 'a takedown') arc.moderation.takeDown(key, 'Libel');
    else arc.eraser.eraseRecord(key, false);
    if (when === 'after') await arc.harvest(aggregator);
    if (when === 'before an upgrade') {
      const copy = recordKey(repositoryId(aggregator.url), 'oai:test:copy');
      arc.database.transaction(() => arc.repositoryRecords.derive(copy));
    }
    expect(arc.titles()).toEqual(['Tides']);
  },
);
