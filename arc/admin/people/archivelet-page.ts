import { rebindUrl } from '../../../core/addresses.ts';
import { formatSize } from '../../../core/text/size.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { copyable, details, section } from '../../web/blocks.ts';
import { quoted, when } from '../../messages/formats.ts';
import { erasureSection } from '../erasure/progress-page.ts';
import { confirmed, post, press, reasonIn, withReason } from '../page/actions.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import { memberIn } from '../page/members.ts';
import type { Router } from '../page/router.ts';
import { endTrust, giveTrust, trustSection } from '../records/trust.ts';
import { history } from '../sources/history.ts';
import { archiveletList, cachedFor, presenceOf } from './archivelet-list.ts';
import { formerAddressesSection, setFormerAddresses } from './former-addresses.ts';
import { quotaEditor, quotaSection, setQuota } from './quota.ts';

function blocking(context: AdminContext, id: string): Fragment {
  const { t } = context;
  const reason = context.decisions.blockOf(id);
  if (reason !== undefined) {
    return [
      html`<p class="notice bad">${t.archivelets.blockedFor(reason)}</p>`,
      press(context, `${sourcePath(id)}/unblock`, t.archivelets.unblock),
    ];
  }
  return [
    html`<p>${t.archivelets.blockHint}</p>`,
    withReason(context, {
      action: `${sourcePath(id)}/block`,
      verb: t.archivelets.block,
      effect: t.admin.authorSees,
      name: `reason-${id}`,
    }),
  ];
}

async function archiveletPage(context: AdminContext): Promise<Page> {
  const { t } = context;
  const { id, name, email, registered } = await memberIn(context);
  const listed = context.directory.recordCount(id);
  const harvests = context.harvestLog.of(id);
  const newKey = post(context, `${sourcePath(id)}/key`, [
    html`<p>${t.archivelets.keyWarning(name)}</p>`,
    html`<button class="danger">${t.archivelets.makeLink}</button>`,
  ]);
  return {
    title: name,
    section: '/admin/archivelets',
    body: [
      details({
        [t.archivelets.presence]: presenceOf(context, id),
        [t.archivelets.email]:
          email &&
          html`<a href="mailto:${encodeURIComponent(email).replace('%40', '@')}">${email}</a>`,
        [t.admin.records]:
          listed > 0
            ? html`<a href="/admin/records?source=${id}">${t.records(listed)}</a>`
            : t.archivelets.noRecords,
        [t.admin.cache]: t.archivelets.cacheUse(
          cachedFor(context, id),
          formatSize(context.quotas.of(id) ?? context.limits.quota),
        ),
        [t.archivelets.joined]: registered && when(context, registered),
        [t.archivelets.id]: html`<code>${id}</code>`,
      }),
      harvests.length > 0 &&
        section(
          t.archivelets.problems,
          html`<p>${t.archivelets.problemsHint}</p>`,
          history(context, harvests),
        ),
      trustSection(context, id),
      formerAddressesSection(context, id),
      quotaSection(context),
      section(
        t.archivelets.lostKey,
        html`<p>${t.archivelets.lostKeyHint}</p>`,
        confirmed(t.archivelets.askKey, newKey),
      ),
      section(t.archivelets.blocking, blocking(context, id)),
      erasureSection(context, sourcePath(id), t.erasure.archiveletHint),
    ],
  };
}

export function archiveletRoutes(router: Router): void {
  const { database, authorNews, moderation, decisions, relayRules, publicUrl } = router.deps;
  router.page('/archivelets', 'administrator', archiveletList);
  router.page('/archivelets/:id', 'administrator', archiveletPage);
  router.edit(
    '/archivelets/:id/quota',
    'administrator',
    archiveletPage,
    quotaEditor,
    async (context) => setQuota(context, await memberIn(context)),
  );
  for (const verb of ['allow', 'stop']) {
    router.action(
      `/archivelets/:id/addresses/${verb}`,
      'administrator',
      archiveletPage,
      async (context) => setFormerAddresses(context, await memberIn(context), verb === 'allow'),
    );
  }
  router.action('/archivelets/:id/trust', 'administrator', archiveletPage, async (context) =>
    giveTrust(context, await memberIn(context)),
  );
  router.action('/archivelets/:id/distrust', 'administrator', archiveletPage, async (context) =>
    endTrust(context, await memberIn(context)),
  );
  router.action('/archivelets/:id/block', 'administrator', archiveletPage, async (context) => {
    const { id, name } = await memberIn(context);
    const reason = reasonIn(context, `reason-${id}`);
    database.transaction(() => {
      moderation.block(id, reason);
      authorNews.add({ source: id, kind: 'blocked', reason });
    });
    const enforced = relayRules.send();
    return {
      done: (t) => t.archivelets.blocked(quoted(t, name), reason),
      about: sourcePath(id),
      enforced,
    };
  });
  router.action('/archivelets/:id/unblock', 'administrator', archiveletPage, async (context) => {
    const { t } = context;
    const { id, name } = await memberIn(context);
    if (decisions.blockOf(id) === undefined) throw new UserError(t.archivelets.notBlocked);
    // The block is lifted at once, in this transaction. Only the second look at its records waits.
    const { rechecked } = database.transaction(() => {
      authorNews.add({ source: id, kind: 'unblocked' });
      return { rechecked: moderation.unblock(id) };
    });
    await rechecked;
    const enforced = relayRules.send();
    return {
      done: (m) => m.archivelets.unblocked(quoted(m, name)),
      about: sourcePath(id),
      enforced,
    };
  });
  router.action('/archivelets/:id/key', 'administrator', archiveletPage, async (context) => {
    const { t } = context;
    const { id, name } = await memberIn(context);
    const { token, expires } = await relayRules.offerKey(id);
    const next: Page = {
      title: t.archivelets.newKey(name),
      section: '/admin/archivelets',
      lead: t.archivelets.newKeyLead(when(context, expires)),
      body: html`<p>${copyable(context.t, rebindUrl(publicUrl, id, token))}</p>
        <p>${t.archivelets.copyNow}</p>
        <p><a href="${sourcePath(id)}">${t.archivelets.back}</a></p>`,
    };
    return {
      done: (m) => m.archivelets.keyMade(quoted(m, name)),
      about: `${sourcePath(id)}#key`,
      next,
    };
  });
}
