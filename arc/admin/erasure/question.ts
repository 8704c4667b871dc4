import * as fs from 'node:fs';
import { replacedFolders } from '../../../core/storage/erasure.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Reach } from '../../erasure/reach.ts';
import { section } from '../../web/blocks.ts';
import { tick } from '../../web/form-fields.ts';
import { Mistakes } from '../../web/form.ts';
import { shortened } from '../../messages/formats.ts';
import { post } from '../page/actions.ts';
import { sourceLink } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import { adminRecordPath, latestOf, titleOf } from '../page/moderated.ts';

const RECORDS_SHOWN = 20;

export interface Question {
  /** The page of what is to be erased. */
  path: string;
  /** What goes, a sentence each. */
  goes: string[];
  keys: string[];
  reach: Reach;
  isArchivelet: boolean;
}

function list(items: Fragment[]): Markup {
  return html`<ul>
    ${items.map((item) => item && html`<li>${item}</li>`)}
  </ul>`;
}

function recordList(context: AdminContext, given: string[]): Markup {
  const { t, moderation } = context;
  const keys = [...new Set(given)];
  const links = keys.slice(0, RECORDS_SHOWN).map((key) => {
    const record = moderation.find(key);
    const title = shortened(titleOf(t, latestOf(record)), 200);
    return html`<a href="${adminRecordPath(key)}">${title}</a> ·
      ${record && sourceLink(context, record.source)}`;
  });
  return list([
    ...links,
    keys.length > RECORDS_SHOWN && t.erasure.more(keys.length - RECORDS_SHOWN),
  ]);
}

/** Says what goes and what cannot be recalled, and asks. */
export function question(context: AdminContext, asked: Question): Fragment {
  const { t, dois, search, dataDir } = context;
  const { path, goes, keys, reach, isArchivelet } = asked;
  const { beyond } = t.erasure;
  const sharing = reach.sharing.map(({ key }) => key);
  return post(context, `${path}/erase`, [
    section(
      t.erasure.goes,
      list([
        ...goes,
        reach.files.length > 0 && t.erasure.files(reach.files.length),
        replacedFolders(fs, dataDir).length > 0 && t.erasure.replaced,
      ]),
      html`<p>${t.erasure.stays}</p>`,
    ),
    reach.copies.length > 0 &&
      section(
        t.erasure.copies,
        html`<p>${t.erasure.copiesHint}</p>`,
        recordList(context, reach.copies),
      ),
    sharing.length > 0 &&
      section(
        t.erasure.shared,
        recordList(context, sharing),
        tick(context, 'radio', ['shared', 'erase'], t.erasure.eraseShared),
        tick(context, 'radio', ['shared', 'spare'], t.erasure.spareShared),
      ),
    section(
      t.erasure.cannotRecall,
      list([
        beyond.backups,
        beyond.harvesters,
        beyond.origin,
        isArchivelet && beyond.mentions,
        beyond.logs,
        keys.some((key) => dois.find(key)) && beyond.datacite,
        search.meilisearch?.isOwn === false && beyond.meilisearch,
      ]),
    ),
    tick(context, 'checkbox', ['sure', 'true'], t.erasure.sure),
    html`<div class="actions">
      <button class="danger">${t.erasure.action}</button>
      <a class="button" href="${path}">${t.erasure.cancel}</a>
    </div>`,
  ]);
}

/** Whether files that other records have are spared. Throws unless all that was asked is answered. */
export function answerTo({ t, form }: AdminContext, { reach }: Question): { spare: boolean } {
  const shared = form.text('shared');
  if (reach.sharing.length > 0 && !['erase', 'spare'].includes(shared))
    throw new Mistakes({ '': t.erasure.chooseShared });
  if (!form.has('sure')) throw new Mistakes({ '': t.erasure.notSure });
  return { spare: shared !== 'erase' };
}
