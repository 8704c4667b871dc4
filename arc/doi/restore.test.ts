import { expect, test } from 'vitest';
import { personNamed } from '../../core/metadata/metadata.ts';
import { Administrator } from '../../e2e/support/administrator.ts';
import { noDatacite } from '../../e2e/support/datacite.ts';
import { paper, withdrawn } from '../../e2e/support/papers.ts';
import { textAt } from '../../e2e/support/portal.ts';
import { registering } from '../../e2e/support/registering.ts';
import { backedUp } from '../../e2e/support/restoring.ts';

const withService = test.skipIf(noDatacite);

withService.for(['erase', 'block'])(
  'a DOI whose record has yet to come back from a restore is hidden with its archivelet: %s',
  async (action) => {
    const { community, tab, send, settle, held } = await registering({ types: ['article'] });
    await send(paper('In the backup'));
    const restore = await backedUp(community);
    const later = await send(paper({ title: 'Later', creators: [personNamed('Lovelace, Ada')] }));
    tab.disconnect();
    await restore();
    await settle();
    const { id } = tab.identity;
    const admin = await Administrator.signIn(community);
    const fields = { sure: 'true', [`reason-${id}`]: 'Spam' };
    expect((await admin.post(`/archivelets/${id}/${action}`, fields)).status).toBe(200);
    await settle(61);
    expect(held(later)!.state, 'at once').toBe('registered');
    await community.restart();
    await settle(61);
    expect(held(later)!.state, 'after a restart').toBe('registered');
    expect(held(later)!.xml.includes('Lovelace'), 'names its author').toBe(false);
  },
);

withService(
  'a restore does not cite a withdrawn record by the text that staff had corrected',
  async () => {
    const { community, send, settle, held, keyOf, urlOf } = await registering({
      types: ['article'],
    });
    const item = await send(paper('The case of Jane Roe'));
    const restore = await backedUp(community);
    const values = new Map([['title', 'The case of a patient']]);
    community.arc.moderation.correct(keyOf(item), {
      target: 'listed',
      values,
      maker: '',
      note: '',
    });
    await send(withdrawn(item));
    const naming = async () => ({
      page: (await textAt(urlOf(item))).includes('Jane Roe'),
      datacite: held(item)!.xml.includes('Jane Roe'),
    });
    expect(await naming()).toEqual({ page: false, datacite: false });
    await restore();
    await settle(61);
    expect(await naming()).toEqual({ page: false, datacite: false });
  },
);
