// Chooses among conflicting names. Each source has one vote, however many records it has, and a
// tie goes to the earlier source.
import type { Mention } from './authorships.ts';

export interface NameCandidate {
  value: string;
  mentions: Mention[];
  sources: Set<string>;
}

/** The time of each source's earliest mention. */
export function firstMentions(mentions: Mention[]): Map<string, number> {
  const first = new Map<string, number>();
  for (const { source, since } of mentions.toSorted((a, b) => a.since - b.since)) {
    if (!first.has(source)) first.set(source, since);
  }
  return first;
}

function accentsIn(text: string): number {
  return text.replace(/[ -~]/g, '').length;
}

/** The best attested first. Of one source's spellings, that with accents is the less likely to be a slip. */
export function ranked(mentions: Mention[], by: 'stem' | 'spelling'): NameCandidate[] {
  const groups = new Map<string, NameCandidate>();
  for (const mention of mentions.toSorted((a, b) => a.since - b.since)) {
    const value = mention[by];
    const group = groups.get(value) ?? { value, mentions: [], sources: new Set() };
    groups.set(value, group);
    group.mentions.push(mention);
    group.sources.add(mention.source);
  }
  const first = firstMentions(mentions);
  const since = ({ sources }: NameCandidate): number =>
    Math.min(...Array.from(sources, (source) => first.get(source) ?? 0));
  return [...groups.values()].sort(
    (a, b) =>
      b.sources.size - a.sources.size ||
      since(a) - since(b) ||
      accentsIn(b.value) - accentsIn(a.value) ||
      b.mentions.length - a.mentions.length,
  );
}

function yieldsTo(name: NameCandidate, other: NameCandidate): boolean {
  const words = name.value.split(' ');
  return (
    other.sources.size > name.sources.size ||
    other.value.split(' ').some((word) => words.includes(word)) ||
    [...other.sources].some((source) => name.sources.has(source))
  );
}

/**
 * For each of an iD's names, given best first, the one whose page stands for it. Where two have
 * nothing in common and neither has more sources, each keeps its page, so that a stranger who is
 * first with an iD does not head its owner's page.
 */
export function leadingNames(names: NameCandidate[]): Map<string, string> {
  const leaders: NameCandidate[] = [];
  const led = new Map<string, string>();
  for (const name of names) {
    const leader = leaders.find((other) => yieldsTo(name, other));
    if (!leader) leaders.push(name);
    led.set(name.value, (leader ?? name).value);
  }
  return led;
}

/** Whether an iD's name may draw in the records that give this name and no iD. */
export function isAccepted(names: NameCandidate[], stem: string): boolean {
  return names.some(({ value, sources }, at) => value === stem && (at === 0 || sources.size > 1));
}
