import { type Item, publishedItem } from '../../../core/record.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { parseKey } from '../../catalogue/keys.ts';
import { isLimited, mayReview } from '../../staff/person.ts';
import { empty, table, tabs } from '../../web/blocks.ts';
import { shortened, when } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import { press } from '../page/actions.ts';
import { searchForm, sourceLink } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import { acceptedOf, adminRecordPath, contentOf, latestOf, titleOf } from '../page/moderated.ts';

export function recordCell(
  t: Messages,
  key: string,
  item: Item | undefined,
  note?: string,
): Markup {
  const authors = contentOf(item)?.metadata.creators ?? [];
  return html`<a href="${adminRecordPath(key)}">${shortened(titleOf(t, item), 200)}</a>
    <span class="hint"
      >${shortened(note ?? authors.map(({ name }) => name).join('; '), 200)}</span
    >`;
}

/** The record at a pasted address, a file's or an OAI identifier included, listed or not. */
function addressed(context: AdminContext, text: string): Fragment {
  const { t } = context;
  const [, pasted = text] = /(?:\/records\/|urn:x-kepler:)([\w-]+)/.exec(text) ?? [];
  const { key } = parseKey(pasted.toLowerCase());
  const record = context.moderation.find(key);
  if (!record || !mayReview(context.person, record)) return false;
  return table(
    [t.review.record, t.review.from],
    [[recordCell(t, key, latestOf(record)), sourceLink(context, record.source)]],
  );
}

/** Search knows only what readers get. A record may be someone else's by its pending revision, or by its author's own words. */
function hiddenFromLimited(context: AdminContext): number[] {
  const { person, submissions, corrections, moderation, recordWriter } = context;
  const kinds = ['review', 'rejected', 'invalid', 'outdated'] as const;
  return [
    ...kinds.flatMap((kind) => submissions.keys(kind)),
    ...corrections.keysReclassified(),
  ].flatMap((key) => {
    const row = recordWriter.row(key);
    return row && !row.hidden && !mayReview(person, moderation.find(key)) ? row.id : [];
  });
}

async function found(context: AdminContext, q: string, source: string): Promise<Fragment> {
  const { t, search, person, moderation } = context;
  const limited = isLimited(person);
  const query = {
    text: q,
    match: 'all' as const,
    typing: true,
    except: limited ? hiddenFromLimited(context) : [],
    filters: {
      ...(source && { source: [source] }),
      ...(limited && { subject: person.subjects, type: person.types }),
    },
  };
  const { total } = await search.find({ ...query, limit: 1 });
  if (total === 0) {
    return q
      ? empty(t.review.noMatch, t.review.noMatchHint)
      : empty(t.review.none, t.review.noneHint);
  }
  const path = `/admin/records?${new URLSearchParams({ q, source }).toString()}`;
  const { offset, pager } = paging(context, path, total);
  const { entries } = await search.find({ ...query, offset, limit: PAGE_SIZE });
  // One may have become someone else's during the search.
  const theirs = entries.filter(({ key }) => !limited || mayReview(person, moderation.find(key)));
  const rows = theirs.map((entry) => [
    recordCell(t, entry.key, publishedItem(entry.identifier, entry.lineage, entry.content)),
    sourceLink(context, entry.source),
    when(context, entry.added),
  ]);
  return [
    html`<p class="muted">
      ${source ? t.review.countFrom(total, sourceLink(context, source)) : t.records(total)}
    </p>`,
    table([t.review.record, t.review.from, t.review.received], rows),
    pager,
  ];
}

function recordsFrame(t: Messages, path: string, body: Fragment): Page {
  return {
    title: t.admin.sections['/admin/records'],
    section: '/admin/records',
    lead: t.review.recordsLead,
    body: [
      tabs(
        t.review.which,
        [
          ['/admin/records', t.review.listed],
          ['/admin/takedowns', t.review.takenDown],
        ],
        path,
      ),
      body,
    ],
  };
}

export async function recordsPage(context: AdminContext): Promise<Page> {
  const { t } = context;
  const q = context.query.line('q');
  return recordsFrame(t, '/admin/records', [
    searchForm(context, '/admin/records', t.review.search),
    addressed(context, q) || (await found(context, q, context.query.line('source'))),
  ]);
}

export function takedownsPage(context: AdminContext): Page {
  const { t, moderation, decisions, person } = context;
  const theirs = isLimited(person)
    ? decisions.takedowns(0, -1).filter(({ key }) => mayReview(person, moderation.find(key)))
    : undefined;
  const total = theirs?.length ?? decisions.takedownCount();
  const { offset, pager } = paging(context, '/admin/takedowns', total);
  const rows = (
    theirs?.slice(offset, offset + PAGE_SIZE) ?? decisions.takedowns(offset, PAGE_SIZE)
  ).map(({ key, source, reason, since }) => [
    recordCell(t, key, acceptedOf(moderation.find(key)), reason),
    sourceLink(context, source),
    when(context, since),
    press(context, `${adminRecordPath(key)}/restore`, t.review.undo),
  ]);
  return recordsFrame(
    t,
    '/admin/takedowns',
    rows.length > 0
      ? [table([t.review.record, t.review.from, t.review.takenDown, t.admin.action], rows), pager]
      : empty(t.review.noTakedowns, t.review.noTakedownsHint),
  );
}
