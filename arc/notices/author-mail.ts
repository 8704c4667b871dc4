import type { Member } from '../../core/tunnel/arc-events.ts';
import { recordPath } from '../catalogue/keys.ts';
import { isListed } from '../catalogue/record.ts';
import type { RelayLink } from '../link/relay-link.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Community } from '../community/community.ts';
import type { Messages } from '../messages/en.ts';
import type { News } from './author-news.ts';
import { bodyOf, CONFIRM_PATH, messagesIn } from './letter.ts';
import type { Letter, Writer } from './mailer.ts';
import { isMailable, oneLine } from './smtp.ts';
import type { NoticeTables } from './tables.ts';

/** Past this many records in one mail, the rest are only counted. */
const MOST_NAMED = 200;

export interface AuthorMailDeps extends CatalogueStores, NoticeTables {
  community: Community;
  publicUrl: string;
  relay: RelayLink;
}

/**
 * The archivelet as the registry has it. If its address has changed, the old one gets no more mail
 * and the new one is asked to confirm. It rejects while the relay is away.
 */
export async function followMember(deps: AuthorMailDeps, id: string): Promise<Member | undefined> {
  const { relay, database, subscriptions, sourceKeys, decisions } = deps;
  const [member] = await relay.command('members', [id]);
  const claim = sourceKeys.claimOn(id);
  // A registry that was lost may have let another key have the id.
  if (
    !member ||
    (claim && claim.keySerial >= member.keySerial && claim.publicKey !== member.publicKey)
  )
    return undefined;
  const before = subscriptions.find(id);
  // A registration that was brought back from the journal has no address yet.
  if (before && member.email && before.address !== member.email) {
    database.transaction(() => {
      subscriptions.end(id);
      if (isMailable(member.email) && decisions.blockOf(id) === undefined)
        subscriptions.ask(id, member.email, before.language);
    });
  }
  return member;
}

/** It may reach a stranger, so nothing in it comes from whoever asked: not even a name or an id. */
export function confirmationWriter({
  subscriptions,
  community,
  publicUrl,
}: AuthorMailDeps): Writer {
  return async (source) => {
    const subscription = subscriptions.find(source);
    if (!subscription || subscription.confirmed) return undefined;
    const { address, language, confirm, stop } = subscription;
    const { mail: t } = messagesIn(language);
    const name = oneLine(community.profile.name);
    const paragraphs = [t.asked(name), `${publicUrl}${CONFIRM_PATH}/${confirm}`, t.ifNotYou];
    return {
      to: { name: '', address },
      subject: t.subject(name, t.confirmSubject),
      ...bodyOf(publicUrl, paragraphs, { why: t.whyAsked, stop }),
    };
  };
}

/** Records with the same decision and reason stand under one heading. */
function paragraphsOf({ records, publicUrl }: AuthorMailDeps, t: Messages, news: News[]): string[] {
  const groups = new Map<string, Set<string>>();
  for (const { kind, key, title, reason } of news.slice(0, MOST_NAMED)) {
    const said = reason && `\n${t.mail.reason(t.quoted(oneLine(reason, 2000)))}`;
    const heading = t.mail.decisions[kind][1] + said;
    const link = key && isListed(records.byKey(key)) ? `\n  ${publicUrl}${recordPath(key)}` : '';
    const lines = groups.get(heading) ?? new Set([heading]);
    groups.set(heading, key ? lines.add(`- ${oneLine(title) || t.untitled}${link}`) : lines);
  }
  const paragraphs = [...groups.values()].map((lines) => [...lines].join('\n'));
  if (news.length > MOST_NAMED) paragraphs.push(t.mail.more(news.length - MOST_NAMED));
  return [...paragraphs, t.mail.openKepler];
}

function subjectOf(t: Messages, news: News[]): string {
  const [only, second] = news;
  if (!only || second) return t.mail.manyDecisions(news.length);
  const [label = ''] = t.mail.decisions[only.kind];
  return only.key ? t.labelled(label, oneLine(only.title, 100) || t.untitled) : label;
}

export function decisionsWriter(deps: AuthorMailDeps): Writer {
  const { subscriptions, authorNews, community, publicUrl } = deps;
  return async (source): Promise<Letter | 'later' | undefined> => {
    const member = await followMember(deps, source).catch(() => 'later' as const);
    if (member === 'later') return member;
    const [subscription, news] = [subscriptions.find(source), authorNews.of(source)];
    if (!subscription?.confirmed || news.length === 0) return undefined;
    const { address, language, stop } = subscription;
    const t = messagesIn(language);
    const name = oneLine(community.profile.name);
    return {
      to: { name: member?.name ?? '', address },
      subject: t.mail.subject(name, subjectOf(t, news)),
      ...bodyOf(publicUrl, paragraphsOf(deps, t, news), { why: t.mail.whyAuthor(name), stop }),
      ended: (sent) => sent && authorNews.noteTold(source, news),
    };
  };
}
