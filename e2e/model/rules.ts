import { allHashes, type Content, current, digestOf, isSame } from './content.ts';
import type { Author, Model, Paper, Verdict } from './model.ts';
import { behind } from './narrowing.ts';

function verdictOn(model: Model, paper: Paper, content: Content): Verdict {
  const matches = (other: Content | undefined) => isSame(other, content);
  if (matches(paper.accepted?.content)) return 'accepted';
  const hasPassed = matches(paper.validated) || matches(paper.acceptedText);
  if (model.needsAbstract && !current(content).hasAbstract && !hasPassed) return 'invalid';
  const decision = paper.decisions.get(digestOf(content));
  const isUncorrected = paper.isWithdrawn && paper.corrections.lostIn(content);
  const hasLapsed = decision === 'approved' && isUncorrected;
  if (decision && !hasLapsed) return decision === 'approved' ? 'accepted' : 'rejected';
  const takenDown = model.papersOf(paper.author).flatMap(({ takedown }) => takedown?.hashes ?? []);
  const isSuspect = (hash: string) =>
    takenDown.includes(hash) && !allHashes(paper.acceptedText).includes(hash);
  const waits =
    model.review ||
    isUncorrected ||
    allHashes(content).some(isSuspect) ||
    paper.withheld.some(matches);
  return waits ? 'waiting' : 'accepted';
}

function apply(paper: Paper, verdict: Verdict) {
  const { content, cited = false } = paper.latest!;
  paper.verdict = verdict;
  paper.validated = verdict === 'invalid' ? undefined : content;
  if (verdict === 'invalid' || verdict === 'accepted') paper.withheld = [];
  if (verdict !== 'accepted') {
    paper.accepted &&= behind(paper.accepted, content!);
    return;
  }
  paper.accepted = content && { content, readable: content };
  if (!content) paper.corrections.withdraw();
  else if (!paper.gaps.latest) paper.corrections.follow(content);
  paper.inDoubt = [];
  paper.gaps = { latest: paper.gaps.latest, accepted: false };
  if (content) paper.citations = [current(content).text];
  else paper.isCited = cited;
}

/** Arc gets what an online tab has. Of the revisions made offline, it sees only the last. */
export function harvest(model: Model, author: Author) {
  for (const paper of model.papersOf(author)) {
    const isNew = paper.latest !== paper.inTab;
    if (!isNew && !paper.gaps.latest) continue;
    const { content } = (paper.latest = paper.inTab);
    paper.gaps.latest = false;
    if (isNew && paper.gaps.accepted) {
      const kept = allHashes(content);
      paper.inDoubt.push(...allHashes(paper.accepted?.content).filter((h) => !kept.includes(h)));
    }
    if (!content && isNew) paper.withdrawals++;
    apply(paper, content ? verdictOn(model, paper, content) : 'accepted');
  }
}

/** After a change of the rules. */
export function judgeAgain(model: Model) {
  for (const paper of model.papers) {
    const { verdict, author, gaps, latest } = paper;
    if (author.blocked || !['waiting', 'invalid'].includes(verdict)) continue;
    // After a restore, Arc can judge only content that the backup has.
    if (gaps.latest && !isSame(gaps.held, latest!.content)) continue;
    apply(paper, verdictOn(model, paper, latest!.content!));
  }
}

/** With a reason, it is a rejection. */
export function decide(paper: Paper, reason?: string) {
  if (!reason && paper.isWithdrawn) paper.corrections.settle();
  paper.decisions.set(digestOf(paper.latest!.content!), reason ? { reason } : 'approved');
  apply(paper, reason ? 'rejected' : 'accepted');
}
