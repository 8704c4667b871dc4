// What BibTeX, RIS and CSL-JSON have in common.
import { type Metadata, type Person, personNamed } from '../metadata/metadata.ts';
import { PERSON } from '../metadata/parts.ts';
import { withParts } from '../names/name.ts';
import { embargoOn, NO_END, type Version } from '../record.ts';
import { isbnIn, issnIn } from '../text/find-identifiers.ts';

/** A description, with the day until which its files are closed, if they are. */
export type Citable = Metadata & { embargo?: string };

/** The latest of a version's embargoes. These formats have one for all of an entry's files. */
export function strictestEmbargo(version: Version): string {
  const days = version.files.map((file) => embargoOn(file, version));
  return days.toSorted().at(-1) ?? version.embargo;
}

export function citableOf(version: Version): Citable {
  return { ...version.metadata, embargo: strictestEmbargo(version) };
}

export function embargoInWords(embargo = ''): string {
  return embargo === NO_END ? 'closed' : embargo;
}

/** The names in a cell of the table of fields. The first is the one to write. */
export function namesIn(mapping = ''): string[] {
  return mapping.split(' ').filter(Boolean);
}

/** How a citation names each kind of thesis. */
export function thesisGenre({ degree }: Metadata): string {
  const genres = {
    bachelor: "Bachelor's thesis",
    master: "Master's thesis",
    doctoral: 'Doctoral thesis',
    habilitation: 'Habilitation thesis',
  };
  return degree ? genres[degree] : '';
}

/** The review status that BibLaTeX's `pubstate` or CSL's `status` implies. */
export function reviewIn(status: string): string {
  if (/in ?press|forthcoming|accepted/i.test(status)) return 'accepted';
  return /submitted|under review|pre(print|published)/i.test(status) ? 'preprint' : '';
}

/** Programs with one field for both numbers call an ISSN an ISBN, or the reverse. */
export function standardNumbers({ isbn = '', issn = '' }): { isbn: string; issn: string } {
  const isSwapped =
    (!isbnIn(isbn) && issnIn(isbn) && !issnIn(issn)) || (!isbn && !issnIn(issn) && isbnIn(issn));
  return isSwapped ? { isbn: issn, issn: isbn } : { isbn, issn };
}

/** Citation styles name the institution of a thesis or report where others have a publisher. */
export function isIssuedByInstitution({ type }: Pick<Metadata, 'type'>): boolean {
  return type === 'thesis' || type === 'report';
}

export const NAME_PARTS = ['name', 'family', 'given', 'suffix', 'nameType'];

/** Equal for two spellings of one name: its parts where they are sure, and else what was typed. */
function nameKey(person: Person): string {
  const { name, family, given = '', suffix = '', nameType = '' } = withParts(person);
  return JSON.stringify(family && !nameType ? [family, given, suffix] : [name, nameType]);
}

export function isSameName(a: Person, b: Person): boolean {
  const isAlike = NAME_PARTS.every((part) => (a as Details)[part] === (b as Details)[part]);
  return isAlike || nameKey(a) === nameKey(b);
}

/** Parts of an entry, by their ids in the table of fields. */
export type Details = Record<string, string>;

/**
 * What a format must carry beside a person's name, which an import would take for `read`: the
 * identifiers and affiliation, and the name's own parts where `read` has them wrong.
 */
export function detailsOf(person: Person, read: Person[]): Details {
  const isMisread = read.length !== 1 || read.some((one) => !isSameName(one, person));
  const details: Details = {};
  for (const part in PERSON) {
    const text = (person as Details)[part];
    if (text && (isMisread || !NAME_PARTS.includes(part))) details[part] = text;
  }
  return details;
}

/** The reverse of `detailsOf`. */
export function withDetails(read: Person[], details: Details): Person[] {
  const known = Object.entries(details).filter(([part, text]) => text && part in PERSON);
  const people = details.name ? [personNamed(details.name)] : read;
  return people.length === 1 && known.length > 0
    ? people.map((one) => ({ ...one, ...Object.fromEntries(known) }))
    : people;
}
