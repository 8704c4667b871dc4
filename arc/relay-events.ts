import { setTimeout } from 'node:timers/promises';
import { answerWith, type KeyBinding, type Queries } from '../core/tunnel/arc-events.ts';
import type { Attempt } from './background/attempt.ts';
import type { ArcDeps } from './assembly/deps.ts';
import type { Receipts } from './receipts.ts';

/** How long a reader of an archivelet's own endpoint waits for Arc to harvest its latest change. */
const CLEARANCE = { patienceMs: 10_000, pollMs: 20 };
/** Keeps each question and its answer well inside one socket message. */
const IDS_PER_QUESTION = 500;

/** Follows what the relay tells and asks, and keeps its rules and keys in step with the catalogue. */
export function followRelay(deps: ArcDeps, receipts: Receipts, attempt: Attempt): void {
  const { database, catalogue, community, sources, sourceKeys, counter, relay, relayRules, log } =
    deps;

  /** A key that Arc does not know for an id with records is heard no further, and is shut out. */
  function isRightful(binding: KeyBinding): boolean {
    // A relay that was away has yet to hear of the erasure.
    if (deps.erasures.hasArchivelet(binding.id)) return false;
    const claim = sourceKeys.check(binding);
    if (!claim) return true;
    log.warn(
      { archivelet: claim.id },
      'The registry let in another key for this id. Arc refuses it.',
    );
    attempt('correct the registry', () => relay.command('claimKey', claim));
    return false;
  }

  async function learnKeys(): Promise<void> {
    const ids = sourceKeys.unknown();
    while (ids.length > 0) {
      const members = await relay.command('members', ids.splice(0, IDS_PER_QUESTION));
      database.transaction(() => members.filter(({ publicKey }) => publicKey).forEach(isRightful));
    }
  }

  const queries: Queries = {
    async ask(asker, question) {
      if (!isRightful(asker)) throw new Error('This id belongs to another key');
      return receipts.answer(asker.id, question);
    },
    claimOn: async (id) => sourceKeys.claimOn(id) ?? null,
    async clearance(id) {
      const until = performance.now() + CLEARANCE.patienceMs;
      while (!sources.announcement(id) || sources.hasNews(id)) {
        const inVain = performance.now() > until || sources.hasFailed(id);
        if (inVain || !relay.socket.connected) return 'unharvested';
        await setTimeout(CLEARANCE.pollMs);
      }
      return relayRules.isRestricted(id) ? 'restricted' : 'open';
    },
  };

  const sendRules = (): void =>
    attempt('send the rules to the relay', () => relay.socket.connected && relayRules.send());
  community.on('changed', sendRules);
  catalogue.on('submissions', (source) => relayRules.isStale(source) && sendRules());
  relay.socket
    .on('connect', sendRules)
    .on('connect', () => attempt('learn the keys of archivelets', learnKeys))
    .on('presence', (presence) =>
      attempt('note presence', () => isRightful(presence) && sources.note(presence)),
    )
    .on('read', (read) => counter.download(read))
    .on('disconnect', () => attempt('note that all are offline', () => sources.loseAll()))
    .on('query', answerWith(queries));
}
