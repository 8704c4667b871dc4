import { formatSize } from '../../../core/text/size.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { badge, copyable, details, section } from '../../web/blocks.ts';
import { press } from '../page/actions.ts';
import { sourceLink } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import type { Router } from '../page/router.ts';
import { attention } from './attention.ts';
import { backupsCard } from './backups.ts';
import { charts } from './charts.ts';
import { adoptContact, checklist, hasContact, hideChecklist } from './checklist.ts';
import { confirmClock } from './clock.ts';
import { confirmHeldFiles } from './held-files.ts';

function cacheUse(context: AdminContext): Markup {
  const { t, copies, setAside, cache, limits } = context;
  const [lost, aside] = [copies.lostCount(), setAside.count()];
  const users = copies.largestUsers(5).map(
    ({ source, bytes }) =>
      html`<tr>
        <th scope="row">${sourceLink(context, source)}</th>
        <td>${formatSize(bytes)}</td>
      </tr>`,
  );
  return html`<div class="card" id="cache">
    <h3>${t.admin.cache}</h3>
    <p>
      <strong class="big">${formatSize(cache.bytes)}</strong>
      <span class="muted">${t.overview.ofBudget(formatSize(limits.budget))}</span>
    </p>
    <progress
      aria-label="${t.overview.cacheInUse}"
      max="${limits.budget}"
      value="${cache.bytes}"
    ></progress>
    <p class="hint">${t.overview.cacheHint(formatSize(limits.quota))}</p>
    ${lost > 0 && html`<p class="hint">${t.overview.lostHint(lost)}</p>`}
    ${aside > 0 && html`<p class="hint">${t.overview.setAside(aside)}</p>`}
    ${
      users.length > 0 &&
      html`<table>
        <caption>
          ${t.overview.largestUsers}
        </caption>
        ${users}
      </table>`
    }
  </div>`;
}

function searchState(context: AdminContext): { state: Fragment; busy: boolean } {
  const { t } = context;
  const { meilisearch } = context.search;
  const working = (text: string, progress: number): ReturnType<typeof searchState> => ({
    state: html`<p>${badge('caution', text)}</p>
      <progress aria-label="${t.overview.rebuilt}" value="${progress}"></progress>`,
    busy: true,
  });
  if (context.rebuild.progress !== undefined) {
    return working(t.overview.rebuilding, context.rebuild.progress);
  }
  if (meilisearch && !meilisearch.current && !meilisearch.failed) {
    return working(t.overview.catchingUp, meilisearch.progress);
  }
  const state = meilisearch?.failed
    ? badge('bad', t.overview.standingIn)
    : badge('good', meilisearch ? t.overview.meilisearchAnswers : t.overview.embeddedAnswers);
  return { state: html`<p>${state}</p>`, busy: false };
}

function addresses(context: AdminContext): Fragment {
  const { t, publicUrl } = context;
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicUrl).hostname);
  return [
    html`<p>${t.overview.addressesHint}</p>`,
    details({
      [t.overview.baseUrl]: copyable(context.t, `${publicUrl}/oai`),
      [t.overview.format]: copyable(context.t, 'oai_dc'),
      [t.overview.home]: copyable(context.t, `${publicUrl}/`),
    }),
    !hasContact(context) && html`<p class="hint">${t.checklist.contactFirst}</p>`,
    isLocal && html`<p class="hint">${t.overview.localOnly}</p>`,
  ];
}

async function overviewPage(context: AdminContext): Promise<Page> {
  const { t, directory, sources, repositories } = context;
  const [records, archivelets] = [directory.recordCount(), sources.archiveletCount()];
  const { state, busy } = searchState(context);
  const engine = html`<div class="card" id="search">
    <h3>${t.search.action}</h3>
    <div data-live="search">${state}</div>
    <p class="hint">${t.overview.rebuildHint}</p>
    ${press(context, '/admin/rebuild', t.overview.rebuild)}
  </div>`;
  return {
    title: t.admin.sections['/admin'],
    section: '/admin',
    lead: t.overview.lead(records, archivelets, sources.online().length, repositories.all().length),
    busy,
    body: [
      section(t.overview.attention, await attention(context)),
      checklist(context),
      section(t.overview.activity, charts(context)),
      section(
        t.overview.server,
        html`<div class="pair">${cacheUse(context)} ${engine}</div>`,
        backupsCard(context),
      ),
      section(t.overview.addresses, addresses(context)),
    ],
  };
}

export function overviewRoutes(router: Router): void {
  router.page('/', 'administrator', overviewPage);
  router.action('/checklist/hide', 'administrator', overviewPage, hideChecklist);
  router.action('/checklist/contact', 'administrator', overviewPage, adoptContact);
  router.action('/clock', 'administrator', overviewPage, confirmClock);
  router.action('/held-files', 'administrator', overviewPage, confirmHeldFiles);
  router.action('/rebuild', 'administrator', overviewPage, ({ rebuild }) => {
    rebuild.start();
    return { done: (t) => t.overview.rebuildStarted, about: '/admin' };
  });
}
