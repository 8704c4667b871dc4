import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { ListedClaim } from '../../catalogue/address-claims.ts';
import { badge, section, table } from '../../web/blocks.ts';
import { quoted } from '../../messages/formats.ts';
import { paging } from '../../web/paging.ts';
import { press } from '../page/actions.ts';
import { sourcePath } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';

const PAGE_SIZE = 10;

function recordLink({ t, submissions }: AdminContext, key: string): Fragment {
  const { accepted, latest } = submissions.find(key) ?? {};
  const item = (accepted ?? latest)?.item;
  const title = item?.withdrawn === false ? item.content.metadata.title : '';
  return html`<a href="/admin/records/${key}">${title || t.addresses.withdrawnRecord}</a>`;
}

function stateOf(context: AdminContext, id: string, { key, turn, rival }: ListedClaim): Fragment {
  const { t, records, addressClaims } = context;
  if (rival) return html`${badge('caution', t.addresses.taken)} ${recordLink(context, rival)}`;
  if (!addressClaims.isAllowed(id)) return badge('', t.addresses.waiting);
  const redirects = turn !== null && !records.byKey(key)?.hidden;
  return redirects ? badge('good', t.addresses.redirects) : badge('', t.addresses.unlisted);
}

/** Nothing for an archivelet that has none, which is nearly every one. */
export function formerAddressesSection(context: AdminContext, id: string): Fragment {
  const { t, addressClaims } = context;
  const [{ all, taken }, allowed] = [addressClaims.countsOf(id), addressClaims.isAllowed(id)];
  if (all === 0 && !allowed) return undefined;
  const { offset, pager } = paging(context, sourcePath(id), all, PAGE_SIZE);
  const rows = addressClaims.page(id, offset, PAGE_SIZE).map((claim) => {
    const [first] = claim.addresses;
    return [
      html`<code>${first?.url}</code>`,
      html`${recordLink(context, claim.key)}${first?.file && html`<br />${first.file.name}`}`,
      stateOf(context, id, claim),
    ];
  });
  return section(
    t.addresses.heading,
    html`<p>${allowed ? t.addresses.allowedHint(all) : t.addresses.hint(all)}</p>`,
    taken > 0 && html`<p class="notice">${t.addresses.conflicts(taken)}</p>`,
    allowed
      ? press(context, `${sourcePath(id)}/addresses/stop`, t.addresses.stop)
      : press(context, `${sourcePath(id)}/addresses/allow`, t.addresses.allow, 'primary'),
    all > 0 && table([t.addresses.address, t.addresses.leadsTo, t.addresses.state], rows),
    pager,
  );
}

export function setFormerAddresses(
  { database, addressClaims, submissions, catalogue }: AdminContext,
  { id, name }: { id: string; name: string },
  allowed: boolean,
): Outcome {
  database.transaction(() => {
    addressClaims.setAllowed(id, allowed);
    for (const identifier of submissions.identifiers(id, '', -1)) catalogue.remind(id, identifier);
  });
  return {
    done: (t) => (allowed ? t.addresses.allowed : t.addresses.stopped)(quoted(t, name)),
    about: `${sourcePath(id)}#addresses`,
  };
}
