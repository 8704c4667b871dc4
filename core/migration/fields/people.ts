import type { Stated } from '../../bibliography/entry.ts';
import type { Values } from '../../bibliography/values.ts';
import { isOrcid } from '../../identifiers.ts';
import type { Contributor, Person } from '../../metadata/metadata.ts';
import { organisationNamed, personFrom, readElement, readName } from '../../names/name.ts';
import { rorIn } from '../../text/find-identifiers.ts';
import { oneLine, withoutMarkup } from '../../normalise/text.ts';
import { withoutEmails } from '../../bibliography/privacy.ts';
import type { Field } from './field.ts';

export type Role = Contributor['role'] | 'creator';
export type Named = Person & { role: Role };

/** With MARC's relator codes. */
const ROLES: readonly [Role, RegExp][] = [
  ['supervisor', /supervis|advis[eo]r|promot[eo]r|orientador|betreuer|\b(ths|dgs)$/i],
  ['editor', /editor|\bedt$/i],
  ['translator', /translator|\btrl$/i],
  ['creator', /author|creator|\b(aut|cre|dis)$/i],
];

export function roleNamed(text: string): Role {
  return ROLES.find(([, words]) => words.test(text))?.[0] ?? 'other';
}

function orcidIn(text = ''): string {
  return (
    text
      .toUpperCase()
      .match(/(\d{4}-){3}\d{3}[\dX]/g)
      ?.find(isOrcid) ?? ''
  );
}

function plain(text = ''): string {
  return oneLine(withoutEmails(withoutMarkup(text))).normalize();
}

interface NameParts {
  name?: string;
  family?: string;
  given?: string;
  suffix?: string;
  isBody?: boolean;
  /** Any text that may hold the iD. */
  orcid?: string;
  affiliation?: string;
  ror?: string;
}

/** Someone of whom a source has more than one line. Nobody, if the name only says "Unknown". */
export function namedBy(parts: NameParts, role: Role): Named[] {
  const [name, family, given] = [plain(parts.name), plain(parts.family), plain(parts.given)];
  const whole = name || `${given} ${family}`.trim();
  if (/^((unknown|none) ?)*$/i.test(whole)) return [];
  let person = family && given ? personFrom(family, given, plain(parts.suffix)) : readName(whole);
  if (parts.isBody) person = organisationNamed(whole);
  const affiliation = plain(parts.affiliation) || person.affiliation;
  const orcid = orcidIn(parts.orcid) || person.orcid;
  return [{ ...person, orcid, affiliation, ror: rorIn(parts.ror ?? ''), role }];
}

function namedIn(values: Values, slot: string, role: Role): Named[] {
  const fields: Field[] = values.peek([slot]);
  values.take(fields);
  return fields.flatMap(({ value, authority }) => {
    // A library's catalogue puts the years of a life after the name.
    const people = readElement(plain(value).replace(/, \(?\d{4}-(\d{4})?\)?\.?$/, ''));
    const orcid = people.length === 1 ? orcidIn(authority) : '';
    return people.map((person) => ({ ...person, orcid: orcid || person.orcid, role }));
  });
}

/** An iD in a field of its own goes to the author whom it names, or by order if each has one. */
function addOrcids(values: Values, creators: Person[]): void {
  const fields = values.peek(['orcid']);
  for (const [place, one] of fields.entries()) {
    const named = creators.find(({ name }) => one.value.includes(name));
    const person = named ?? (fields.length === creators.length ? creators[place] : undefined);
    if (!person || !orcidIn(one.value)) continue;
    person.orcid ||= orcidIn(one.value);
    values.take([one]);
  }
}

export function peopleIn(values: Values, known: Named[]): Stated {
  // One author may stand in two fields, and two authors may have one name.
  const names = new Map<string, string>();
  for (const one of values.peek(['creator'])) {
    if ((names.get(one.value) ?? one.name) === one.name) names.set(one.value, one.name);
    else one.value = '';
  }
  const all = [
    ...known,
    ...namedIn(values, 'creator', 'creator'),
    ...(['editor', 'supervisor', 'translator'] as const).flatMap((r) => namedIn(values, r, r)),
    ...namedIn(values, 'contributor', 'other'),
  ].filter(({ name }) => name !== '');
  const creators = all.flatMap(({ role, ...person }) => (role === 'creator' ? [person] : []));
  const authors = new Set(creators.map(({ name }) => name));
  const contributors = all.filter(
    (one): one is Contributor =>
      one.role !== 'creator' && (one.role !== 'other' || !authors.has(one.name)),
  );
  addOrcids(values, creators);
  const [sole] = creators;
  if (sole && creators.length === 1) sole.affiliation ||= plain(values.first(['affiliation']));
  return { creators, contributors };
}
