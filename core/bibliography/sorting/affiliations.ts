// Gives authors their affiliations and ORCID iDs. Where it is unclear whose one is, it is left out.
import type { Person } from '../../metadata/metadata.ts';
import { partsOf, readName } from '../../names/name.ts';
import { withoutMarkup } from '../../normalise/text.ts';
import { given, keyOf } from '../understand.ts';
import type { NamedValue, Values } from '../values.ts';
import type { Layout } from './layout.ts';

type Claim = [person: Person | undefined, text: string];
type Find = (name: string) => Person | undefined;

const ORCID = /(?:\d{4}-?){3}\d{3}[\dX]/i;
/** Those of a paper with thousands of authors would take its record past the limit. */
const MOST_CHARACTERS = 200_000;

/** The ways in which databases put names beside an address. */
const NAMED_ADDRESSES = [
  // Web of Science
  /(?:^|; )\[(?<names>[^\]]+)\] *(?<address>[^[]+?)(?=; \[|$)/g,
  // Embase
  /(?:^| , )\((?<names>[^()]+)\) *(?<address>.+?)(?= , \(|$)/gm,
  // Dimensions
  /(?:^|; )(?<names>[^;()]{1,100}) \((?<address>(?:[^()]|\([^()]*\))*)\)(?=;|$)/g,
  // Scopus, and Ovid
  /(?:^|; )(?<names>[^;,]{1,60}(?:,[^;,]{1,20})?\.|[^;:]{1,60}(?=:))[,:] (?<address>[^;]+)/g,
];

function initialKey(person: Person): string {
  const parts = partsOf(person);
  return 'literal' in parts
    ? keyOf(parts.literal)
    : `${keyOf(parts.family)} ${keyOf(parts.given).slice(0, 1)}`;
}

/** Finds an author by the whole name, or by family name and initial if no other has those. */
function personLookup(people: Person[]): Find {
  let known: Map<string, Person | undefined> | undefined;
  return (name) => {
    if (!known) {
      known = new Map();
      for (const person of people) {
        for (const key of new Set([keyOf(person.name), initialKey(person)])) {
          known.set(key, known.has(key) ? undefined : person);
        }
      }
    }
    return known.get(keyOf(name)) ?? known.get(initialKey(readName(name.trim())));
  };
}

function namedAddresses(text: string, find: Find): Claim[] {
  for (const pattern of NAMED_ADDRESSES) {
    const claims = [...text.matchAll(pattern)].flatMap(
      ({ groups: { names = '', address = '' } = {} }) =>
        names.split(';').map((name): Claim => [find(name.replace(/, *\S+@\S+/, '')), address]),
    );
    if (claims.some(([person]) => person)) return claims;
  }
  return [];
}

/** Gaps count, since they keep the places of authors who have nothing. */
function inOrder(text: string, people: Person[]): Claim[] {
  const separator = ['|', ';;', '\n', ';'].find((one) => text.includes(one)) ?? ';';
  const pieces = text.split(separator).map((piece) => given(piece));
  if (pieces.length !== people.length && pieces.at(-1) === '') pieces.pop();
  return pieces.length === people.length ? pieces.map((piece, at) => [people[at], piece]) : [];
}

function affiliationsIn(text: string, people: Person[]): Claim[] {
  const pieces = text.split(/[;|\n]/).filter((piece) => piece.trim());
  const isShared = people.length === 1 || (pieces.length === 1 && !text.includes('|'));
  if (!isShared) return inOrder(text, people);
  return people.flatMap((person) => pieces.map((piece): Claim => [person, piece]));
}

function orcidsIn(text: string, people: Person[], find: Find): Claim[] {
  const named = [...text.matchAll(/([^;/\n]{1,100})(?:\/(?=\d)|; ORCID: *)([^;\s]+)/g)]
    .filter(([, name = '']) => !name.includes('orcid.org'))
    .map(([, name = '', id = '']): Claim => [find(name), id]);
  return named.length > 0 ? named : inOrder(text, people);
}

/** `leaders` has the first person that each value of the list of authors names. */
export function addAffiliations(
  people: Person[],
  leaders: Map<NamedValue, Person | undefined>,
  values: Values,
  layout: Layout,
): void {
  const slots = ['orcids', 'orcidAfter', 'addressAfter', 'addresses', 'affiliations'] as const;
  if (slots.every((slot) => values.peekBest(layout[slot]).length === 0)) return;
  const find = personLookup(people);
  const places = new Map<Person, Set<string>>();
  let room = MOST_CHARACTERS;
  const settle = (named: NamedValue, claims: Claim[], isOrcid = false): void => {
    const sure = claims.filter(([person, text]) => person && text.trim());
    room -= sure.reduce((sum, [, text]) => sum + text.length, 0);
    if (sure.length === 0 || room < 0) return;
    values.take([named]);
    for (const [person, text] of sure as [Person, string][]) {
      if (isOrcid) person.orcid ||= ORCID.exec(text)?.[0] ?? text;
      else places.set(person, (places.get(person) ?? new Set<string>()).add(text.trim()));
    }
  };
  const plain = ({ value }: NamedValue): string =>
    withoutMarkup(value)
      .replace(/\r/g, '\n')
      .replace(/[.,]? ?(Electronic address: ?)?[\w.+-]{1,64}@[\w.-]+$/, '');

  for (const named of values.peekBest(layout.orcids))
    settle(named, orcidsIn(named.value, people, find), true);
  const [addresses, orcids] = [layout.addressAfter, layout.orcidAfter].map(
    (keys) => new Set(values.peek(keys)),
  );
  let leader = people[0];
  for (const named of addresses?.size || orcids?.size ? values.list : []) {
    if (leaders.has(named)) leader = leaders.get(named);
    // What follows a group or an editor is no author's.
    else if (/^(CN|F?ED|F?IR)$/.test(named.name)) leader = undefined;
    else if (addresses?.has(named)) settle(named, [[leader, plain(named)]]);
    else if (orcids?.has(named) && /orcid/i.test(named.value))
      settle(named, [[leader, named.value]], true);
  }
  for (const named of values.peekBest(layout.addresses)) {
    const claims = namedAddresses(plain(named), find);
    const isSole = claims.length === 0 && people.length === 1;
    settle(named, isSole ? affiliationsIn(plain(named), people) : claims);
  }
  const lists = places.size === 0 ? values.peekBest(layout.affiliations) : [];
  for (const named of lists.length === 1 ? lists : [])
    settle(named, affiliationsIn(plain(named), people));
  for (const [person, texts] of places) person.affiliation = [...texts].join('; ');
}
