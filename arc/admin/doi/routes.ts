import { isListed } from '../../catalogue/record.ts';
import { Mistakes } from '../../web/form.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import type { Router } from '../page/router.ts';
import { adminRecordPath, quotedTitle, recordIn } from '../page/moderated.ts';
import { recordPage } from '../records/record-page.ts';
import { doisPage } from './dois-page.ts';
import { rulesEditor, saveRules } from './rules.ts';
import { DOIS_PATH } from '../page/doi-state.ts';

/** With no DataCite account, none of these addresses exists. */
export function doiRoutes(router: Router): void {
  const { registrar, records, dois } = router.deps;
  if (!registrar) return;
  const page = (context: AdminContext): Page => doisPage(context, registrar);
  router.page('/dois', 'administrator', page);
  router.edit(
    '/dois',
    'administrator',
    page,
    () => rulesEditor(registrar),
    (context) => saveRules(context, registrar),
  );
  router.action('/dois/retry', 'administrator', page, () => {
    registrar.retry();
    return { done: (t) => t.doi.retried, about: DOIS_PATH };
  });
  router.action('/records/:key/doi', 'administrator', recordPage, (context) => {
    const { t } = context;
    const moderated = recordIn(context);
    const { key } = moderated;
    const record = records.byKey(key);
    if (dois.find(key)) throw new Mistakes({ '': t.doi.hasOwn });
    if (!isListed(record) || !record.local) throw new Mistakes({ '': t.doi.notListed });
    if (!registrar.planner.canHave(record)) throw new Mistakes({ '': t.doi.hasOwn });
    registrar.request(record);
    return {
      done: (m) => m.doi.requested(quotedTitle(m, moderated, 'listed')),
      about: adminRecordPath(key),
    };
  });
}
