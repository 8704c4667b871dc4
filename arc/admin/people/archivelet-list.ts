import { formatSize } from '../../../core/text/size.ts';
import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { badge, empty, table, tabs } from '../../web/blocks.ts';
import { figure, when } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import { searchForm, sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import { membersOf } from '../page/members.ts';

const PATH = '/admin/archivelets';
interface Listed {
  id: string;
  name: string;
}

export function presenceOf(context: AdminContext, id: string): Markup {
  const { t, sources, decisions } = context;
  if (decisions.blockOf(id) !== undefined) return badge('bad', t.archivelets.shown.blocked);
  if (sources.announcement(id)) return badge('good', t.archivelets.shown.online);
  const lastSeen = sources.find(id)?.lastSeen;
  return badge('', lastSeen ? t.archivelets.seen(when(context, lastSeen)) : t.archivelets.never);
}

export function cachedFor({ copies }: ArcDeps, id: string): string {
  return formatSize(copies.bytes(id));
}

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

async function matching(
  deps: ArcDeps,
  shown: keyof Messages['archivelets']['shown'],
  text: string,
): Promise<Listed[]> {
  // An applicant who was turned down is blocked without ever having been a source.
  const { sources, decisions } = deps;
  const blocks = new Map(decisions.blocks());
  const strangers = [...blocks.keys()].filter((id) => !sources.find(id));
  const named = await membersOf(deps, text ? strangers : []);
  const turnedDown = strangers.map((id) => ({ id, name: named.get(id)?.name ?? id }));
  const chosen = [...sources.archivelets(), ...turnedDown].filter(
    ({ id }) => ({ all: true, online: sources.announcement(id), blocked: blocks.has(id) })[shown],
  );
  if (!text) return chosen;
  const members = await membersOf(deps, text.includes('@') ? chosen.map(({ id }) => id) : []);
  const words = folded(text).split(' ');
  return chosen.filter(({ id, name }) => {
    // Chinese names are written with and without a space.
    const known = folded(`${name.replaceAll(' ', '')} ${id} ${members.get(id)?.email ?? ''}`);
    return words.every((word) => known.includes(word));
  });
}

export async function archiveletList(context: AdminContext): Promise<Page> {
  const { t, query } = context;
  const [show, q] = [query.choice('show', t.archivelets.shown), query.line('q')];
  const pathOf = (each: string): string =>
    `${PATH}?${new URLSearchParams({ show: each, q }).toString()}`;
  const found = await matching(context, show, q);
  const { offset, pager } = paging(context, pathOf(show), found.length);
  const page = found.slice(offset, offset + PAGE_SIZE);
  const members = await membersOf(
    context,
    page.map(({ id }) => id),
  );
  const rows = page.map(({ id, name }) => [
    html`<a href="${sourcePath(id)}">${members.get(id)?.name ?? name}</a>
      <span class="hint">${members.get(id)?.email}</span>`,
    presenceOf(context, id),
    figure(context.directory.recordCount(id)),
    cachedFor(context, id),
  ]);
  const none =
    q || show !== 'all'
      ? empty(t.archivelets.noMatch, t.archivelets.noMatchHint(PATH))
      : empty(t.archivelets.none, t.archivelets.noneHint);
  const links = Object.entries(t.archivelets.shown).map(([each, label]): [string, string] => [
    pathOf(each),
    each === show ? `${label} (${figure(found.length)})` : label,
  ]);
  return {
    title: t.admin.sections[PATH],
    section: PATH,
    lead: t.archivelets.lead,
    body: [
      searchForm(
        context,
        PATH,
        t.archivelets.search,
        html`<input type="hidden" name="show" value="${show}" />`,
      ),
      tabs(t.archivelets.which, links, pathOf(show)),
      rows.length > 0
        ? [
            table(
              [t.archivelets.name, t.archivelets.presence, t.admin.records, t.admin.cache],
              rows,
            ),
            pager,
          ]
        : none,
    ],
  };
}
