import { realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { Community } from '../../e2e/support/community.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { paper } from '../../e2e/support/papers.ts';
import { authorAndReviewer } from '../../e2e/support/reviewed.ts';
import { kepler } from '../../e2e/support/server.ts';
import { copyPath, updateCopy } from './journal-copy.ts';

test('the restore of a backup from before a move names the journal’s later copy', async () => {
  const { community, send, keyOf } = await authorAndReviewer({ review: false });
  const item = await send(paper('Pirated'));
  const [backup, data] = [join(testFolder(), 'backup'), join(testFolder(), 'moved')];
  /** As a schedule does it. */
  const copyJournals = (from: string) =>
    (['arc', 'relay'] as const).map((role) => {
      const journal = join(from, JOURNAL_FILES[role]);
      const path = copyPath(realpathSync(dirname(backup)), realpathSync(from), role, journal);
      updateCopy(journal, path);
      return path;
    });
  const restore = async (...flags: string[]) => {
    rmSync(data, { recursive: true, force: true });
    return (await kepler(['restore', backup, '--data', data, ...flags])).stdout;
  };
  await kepler(['backup', backup, '--data', community.data]);
  await community.stop();
  copyJournals(community.data);
  expect(await restore()).not.toContain('goes on in');
  const moved = await Community.start({ data });
  moved.arc.moderation.takeDown(keyOf(item), 'Not hers');
  await moved.stop();
  const [later] = copyJournals(data);

  expect(await restore()).toContain(`Warning: journal/arc.jsonl goes on in ${later}`);
  await restore('--journal', later);
  await moved.start();
  expect(await moved.titles()).toEqual([]);
});
