import { UserError } from '../../../core/user-error.ts';
import { type HarvestedRepository, repositoryId } from '../../catalogue/repositories.ts';
import { baseUrlFrom } from '../../harvest/identify.ts';
import { addRepository } from '../../harvest/repository-harvest.ts';
import { Mistakes } from '../../web/form.ts';
import { quoted } from '../../messages/formats.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Router } from '../page/router.ts';
import { repositoryIn, sourcePage, sourcesPage } from './pages.ts';
import { INTERVALS, saveSettings, setsIn, settingsEditor } from './settings.ts';

async function add(context: AdminContext): Promise<HarvestedRepository> {
  const { t, form } = context;
  const sets = setsIn(form);
  const interval = INTERVALS[form.choice('interval', INTERVALS)];
  try {
    const url = baseUrlFrom(form.text('url'));
    const known = context.repositories.find(repositoryId(url));
    if (known) {
      throw new UserError(
        known.removing ? t.sources.beingRemoved : t.sources.known(quoted(t, known.name)),
      );
    }
    return await addRepository(context, { url, sets, interval });
  } catch (error) {
    throw error instanceof UserError ? new Mistakes({ url: error.message }) : error;
  }
}

export function sourceRoutes(router: Router): void {
  const { schedule } = router.deps;
  router.page('/sources', 'administrator', sourcesPage);
  router.page('/sources/:id', 'administrator', sourcePage);
  router.action('/sources', 'administrator', sourcesPage, async (context) => {
    const { id, name, url } = await add(context);
    schedule.startDue();
    return {
      done: (t) => t.sources.added(quoted(t, name), url),
      about: sourcePath(id, 'repository'),
    };
  });
  router.edit(
    '/sources/:id/settings',
    'administrator',
    sourcePage,
    (context) => settingsEditor(repositoryIn(context)),
    (context) => saveSettings(context, repositoryIn(context)),
  );
  for (const [path, method] of [
    ['harvest', 'harvestNow'],
    ['pause', 'pause'],
    ['remove', 'remove'],
  ] as const) {
    router.action(`/sources/:id/${path}`, 'administrator', sourcePage, (context) => {
      const { t } = context;
      const { id, name, url, removing } = repositoryIn(context);
      if (removing) throw new UserError(t.sources.beingRemoved);
      schedule[method](id);
      const about = method === 'remove' ? '/admin/sources' : sourcePath(id, 'repository');
      return { done: (m) => m.sources.done[path](`${quoted(m, name)} (${url})`), about };
    });
  }
}
