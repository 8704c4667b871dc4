import type { Person } from '../../core/metadata/metadata.ts';
import type { Authorships, Mention } from './authorships.ts';
import { type NameCandidate, firstMentions, isAccepted, leadingNames, ranked } from './evidence.ts';
import { authorshipOf, idOf, stemBeginnings, type Variant, variantIn } from './names.ts';
import { areCompatible, type Namesake, namesakesAmong } from './namesakes.ts';

/** One person, as the listed records show them at this moment. */
export interface Author {
  id: string;
  name: string;
  stem: string;
  /** Empty unless the first source to name them gives it, or two sources do. */
  orcid: string;
  /** With the number of works under each. */
  spellings: { spelling: string; works: number }[];
  /** One record for each work, the newest first. */
  records: number[];
  works: number[];
}

/** As in search, a work is shown by the record with the best standing, and of those the first. */
function onePerWork(mentions: Mention[]): number[] {
  const works = new Map<number, Mention>();
  for (const mention of mentions.toSorted((a, b) => b.standing - a.standing || a.record - b.record))
    if (!works.has(mention.work)) works.set(mention.work, mention);
  return [...works.values()]
    .sort((a, b) => b.date - a.date || b.record - a.record)
    .map(({ record }) => record);
}

function authorFrom(mentions: Mention[], stem: string, given: string): Author {
  const own = mentions.filter((mention) => mention.stem === stem);
  const name = ranked(own, 'spelling')[0]?.value ?? '';
  const givers = new Set(mentions.filter(({ orcid }) => orcid).map(({ source }) => source));
  const [first = ''] = firstMentions(mentions).keys();
  const orcid = givers.size > 1 || givers.has(first) ? given : '';
  const spellings = ranked(mentions, 'spelling').map((each) => ({
    spelling: each.value,
    works: new Set(each.mentions.map(({ work }) => work)).size,
  }));
  // Without the iD, only a name that some record gives without it is sure to lead back here.
  const plain = own.filter((mention) => !mention.orcid);
  const id =
    orcid || plain.length === 0
      ? idOf(name, given)
      : idOf(ranked(plain, 'spelling')[0]?.value ?? name, '');
  const works = [...new Set(mentions.map(({ work }) => work))];
  return { id, name, stem, orcid, spellings, records: onePerWork(mentions), works };
}

/** Works out who is who from `authorships`. It remembers what it has read, so one serves one request. */
export class People {
  readonly #table: Authorships;
  readonly #namesakes = new Map<string, Namesake[]>();
  readonly #names = new Map<string, NameCandidate[]>();

  constructor(table: Authorships) {
    this.#table = table;
  }

  /** Whom an ID means: one person, or several if it has come to fit more than one. */
  find(id: string): Author[] {
    const { stem, initials, orcid } = variantIn(id);
    if (orcid && this.#namesOf(orcid).length > 0) return [this.#withId(orcid, stem)];
    // An iD that no record gives any longer falls back on the name, but never on another iD.
    const all = this.#namesakesOf(stem).filter((person) => !orcid || !person.orcid);
    const having = (test: (variant: Variant) => boolean): Namesake[] =>
      all.filter(({ variants }) => variants.some(test));
    const exact = having((variant) => !variant.orcid && variant.initials === initials);
    const near = having((variant) => areCompatible(variant.initials, initials));
    return this.#authors(exact.length > 0 ? exact : near, stem);
  }

  /** The ID of a listed record's author. Undefined for one who has no page, as an organisation. */
  idOf(person: Person): string | undefined {
    const named = authorshipOf(person);
    if (!named) return undefined;
    const id = idOf(named.spelling, named.orcid);
    const variants = this.#table.variants(named.stem);
    if (variants.length === 0) return undefined;
    // Most names have one variant, whose ID is known without reading its records.
    if (variants.length === 1 && !named.orcid) return variants[0]?.orcid ? undefined : id;
    const [only, another] = this.find(id);
    return another ? id : only?.id;
  }

  /** Everyone who goes by this stem, also where their page has another of their names. */
  named(stem: string): Author[] {
    return this.#authors(this.#namesakesOf(stem), stem);
  }

  /** The stems from one on: all, or those that begin like a typed name. */
  stems(from: string, limit: number, typed = ''): string[] {
    if (!typed) return this.#table.stems(from, limit);
    const found = stemBeginnings(typed).flatMap((beginning) =>
      this.#table.stems(from > beginning ? from : beginning, limit, beginning),
    );
    return [...new Set(found)].sort().slice(0, limit);
  }

  #authors(namesakes: Namesake[], stem: string): Author[] {
    return namesakes.map(({ orcid, variants }) =>
      orcid ? this.#withId(orcid, stem) : authorFrom(this.#mentions(variants), stem, ''),
    );
  }

  #withId(orcid: string, stem: string): Author {
    const names = this.#namesOf(orcid);
    const leaders = leadingNames(names);
    const leader = leaders.get(stem) ?? names[0]?.value ?? stem;
    const withoutId = names
      .filter(({ value }) => leaders.get(value) === leader)
      .flatMap(({ value }) => this.#namesakesOf(value))
      .flatMap((person) => (person.orcid === orcid ? person.variants : []))
      .filter((variant) => !variant.orcid);
    const mentions = [...names.flatMap((name) => name.mentions), ...this.#mentions(withoutId)];
    return authorFrom(mentions, leader, orcid);
  }

  #mentions(variants: Variant[]): Mention[] {
    return variants.flatMap((variant) => this.#table.mentionsOf(variant));
  }

  #namesOf(orcid: string): NameCandidate[] {
    const names = this.#names.get(orcid) ?? ranked(this.#table.mentionsWith(orcid), 'stem');
    this.#names.set(orcid, names);
    return names;
  }

  #namesakesOf(stem: string): Namesake[] {
    const people =
      this.#namesakes.get(stem) ??
      namesakesAmong(this.#table.variants(stem), (orcid) => isAccepted(this.#namesOf(orcid), stem));
    this.#namesakes.set(stem, people);
    return people;
  }
}
