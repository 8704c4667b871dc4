import { expect } from 'vitest';
import type { Receipt } from '../../../core/tunnel/receipts.ts';
import { BYTES, sentHashes } from '../content.ts';
import type { Author, Paper } from '../model.ts';
import type { World } from '../world.ts';
import type { View } from './view.ts';

const HOLDS = { accepted: undefined, waiting: 'review', invalid: 'invalid', rejected: 'rejected' };

function heldIn(receipt: Receipt | undefined) {
  return (receipt?.copies ?? []).filter(({ state }) => state === 'held').map((c) => c.sha256);
}

/** What has yet to happen for one author. */
async function outstanding(world: World, author: Author) {
  const tab = world.tabOf(author);
  const { archivelets } = JSON.parse(await world.site.text('/relay/archivelets'));
  const isOnline = archivelets.some((a: Author & { id: string }) => a.id === tab.id && a.online);
  if (tab.connected !== author.online || (isOnline && !author.online)) return ['its presence'];
  if (!author.online) return [];
  const receipts = await tab.receipts();
  return [...receipts].flatMap(([paper, receipt]) => {
    if (!tab.isConfirmed(paper, receipts)) return `the receipt for ${paper.name}`;
    world.keys.set(paper, receipt!.path.replace('/records/', ''));
    // A receipt names only the files that the tab still has.
    const due = paper.promised.filter((hash) => sentHashes(paper.inTab.content).includes(hash));
    const lacking = due.filter((hash) => !heldIn(receipt).includes(hash));
    return lacking.map((hash) => `the copy of ${hash.slice(0, 4)} for ${paper.name}`);
  });
}

export async function quiet(world: World) {
  for (const author of world.model.authors) {
    const patience = {
      interval: 5,
      timeout: 20_000,
      message: `waiting for ${author.name}`,
    };
    await expect.poll(() => outstanding(world, author), patience).toEqual([]);
  }
}

function moderationOf({ takedown, verdict, decision }: Paper) {
  const reason = (given: { reason?: string }) => given.reason ?? expect.stringMatching(/\w/);
  if (takedown) return { kind: 'taken-down', reason: reason(takedown) };
  if (verdict === 'rejected') return { kind: 'rejected', reason: reason(decision as object) };
  return HOLDS[verdict] ? expect.objectContaining({ kind: HOLDS[verdict] }) : null;
}

function citationsOf({ acceptedText, isCited, citations, isHidden }: Paper) {
  if (acceptedText) return [undefined];
  const state = isCited && !isHidden ? 'shown' : 'hidden';
  const states = citations.map((text) => text && state);
  return isHidden ? [undefined, ...states] : states;
}

/** Receipts tell authors what readers get, and every copy that they confirm is really there. */
export async function checkReceipts(world: World, views: View[]) {
  for (const author of world.model.authors.filter(({ online }) => online)) {
    const tab = world.tabOf(author);
    const receipts = await tab.receipts();
    for (const { paper, status } of views.filter((view) => view.paper.author === author)) {
      const receipt = receipts.get(paper)!;
      const label = `the receipt for ${paper.name}`;
      expect([receipt.listed, receipt.hold], label).toEqual([status === 200, moderationOf(paper)]);
      expect(citationsOf(paper), label).toContain(receipt.citation);
      const correction = paper.acceptedText && paper.corrections.at(paper.acceptedText);
      const told = receipt.corrections?.map(({ value }) => value);
      expect(told, label).toEqual(correction && !correction.lost ? [correction.word] : undefined);
      const undue = heldIn(receipt).filter((hash) => !paper.keepable.includes(hash));
      expect(undue, `copies that are not due in ${label}`).toEqual([]);
    }
    for (const paper of world.model.erased.filter((each) => each.author === author)) {
      const told = { listed: false, copies: [], hold: { kind: 'erased' } };
      expect(receipts.get(paper), `the receipt for ${paper.name}`).toMatchObject(told);
    }
    const kept = [...receipts].flatMap(([paper, receipt]) => [
      ...paper.promised,
      ...heldIn(receipt),
    ]);
    for (const sha256 of new Set(kept)) {
      const bytes = await tab.archivelet.client.ask({ kind: 'bytes', sha256, start: 0 });
      const isWhole = bytes !== null && BYTES.get(sha256)!.equals(bytes);
      expect(isWhole, `${author.name}'s copy of ${sha256}`).toBe(true);
    }
  }
}
