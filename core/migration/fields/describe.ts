import { describe, splitKeywords, type Stated } from '../../bibliography/entry.ts';
import type { Reason } from '../../bibliography/remarks.ts';
import { restrictionIn } from '../../bibliography/restriction.ts';
import { Values } from '../../bibliography/values.ts';
import type { Funding, RelatedWork } from '../../metadata/metadata.ts';
import { isInstitution } from '../../names/bodies.ts';
import { normaliseDate } from '../../normalise/date.ts';
import { normaliseDegree } from '../../normalise/degree.ts';
import { normaliseLanguage } from '../../normalise/language.ts';
import { normaliseLicence } from '../../normalise/licence.ts';
import { withoutMarkup } from '../../normalise/text.ts';
import { normaliseTextVersion } from '../../normalise/text-version.ts';
import { firstType, normaliseType } from '../../normalise/type.ts';
import type { DocumentType } from '../../vocabulary.ts';
import type { MovedRecord } from '../moved-record.ts';
import { isPrivate, reportable, withoutEmails } from '../../bibliography/privacy.ts';
import type { Field } from './field.ts';
import { fundingIn, linksIn } from './links.ts';
import { type Named, peopleIn } from './people.ts';
import { textsIn } from './texts.ts';
import { venueIn } from './venue.ts';

/** What a reader knows of a record. */
export interface Known {
  fields: Field[];
  people?: Named[];
  funding?: Funding[];
  related?: RelatedWork[];
  /** Whether an address is the old repository's. */
  isOwn: (url: string) => boolean;
}

export type Described = Pick<MovedRecord, 'metadata' | 'notes' | 'embargo' | 'leftOut'>;

const OPEN_ACCESS = /(^|\/)open[ ._]?access$|^open$|c_abf2$|^acc?ess?o a[bi]+erto$/i;
/** A longer description is no note such as "Thesis (Ph. D.)--Sea University". */
const LONGEST_NOTE = 200;
/** What stands in for an abstract that is withheld too. */
const NOTICE = /^(embargoed|restricted|closed) (until|till|access)\b.{0,40}$/i;

export function saysOpen(text: string): boolean {
  return OPEN_ACCESS.test(text.trim());
}

function kindIn(values: Values): Stated & { type: DocumentType } {
  const terms = values.peek(['type']).map(({ value }) => value);
  const stated = firstType([...terms.filter((term) => /^(info|https?):/.test(term)), ...terms]);
  const type = stated === 'other' && values.has('degree') ? 'thesis' : stated;
  const isNote = (text: string): boolean => text.length <= LONGEST_NOTE;
  const notes = values.peek(['description']).map(({ value }) => value);
  const degree =
    type === 'thesis' &&
    (values.first(['degree', 'type'], normaliseDegree) ||
      notes.filter(isNote).find(normaliseDegree));
  values.take(
    values.peek(['type']).filter(({ value }) => type !== 'other' && normaliseType(value) === type),
  );
  const version = values.first(['version', 'type'], normaliseTextVersion);
  const textVersion = normaliseTextVersion(version);
  const review = textVersion === 'submitted' ? 'preprint' : textVersion;
  const isReviewed = ['article', 'preprint', 'conferenceObject', 'bookPart'].includes(type);
  return {
    type,
    degree: normaliseDegree(degree || ''),
    textVersion,
    review: isReviewed ? review : '',
  };
}

/** A moment, to the second, is that of a deposit. */
function dateIn(values: Values): string {
  const isDay = (text: string): unknown => normaliseDate(text) && !/T\d\d:\d\d/.test(text);
  return (
    values.first(['date'], normaliseDate) ||
    values.first(['otherDate'], isDay) ||
    values.first(['date'])
  );
}

function restrictionOfRecord(
  values: Values,
  licence: string,
): { embargo: string; notes: Reason[] } {
  const ends = values.all(['embargoEnd']);
  const terms = values.all(['embargoTerms']);
  const access = values.all(['access']).map((value) => ({ name: 'access', value }));
  values.first(['rights'], saysOpen);
  // A name such as `local.restricted` tells of a restriction by its last part.
  const notices = values.peek(['abstract']).filter(({ value }) => NOTICE.test(value));
  const others = [...values.rest(), ...values.peek(['description']), ...notices].flatMap((one) => [
    one,
    { ...one, name: one.name.replace(/^.*[.:]/, '') },
  ]);
  return restrictionIn([...others, ...access], ends.length > 0 ? ends : terms, [licence]);
}

function publishable(one: Field): Field {
  if (isPrivate(one)) return { ...one, key: '' };
  const mayNameSomeone = /^(publisher|institution|subject|keywords)$/.test(one.key ?? '');
  return { ...one, value: mayNameSomeone ? withoutEmails(one.value).trim() : one.value };
}

export function describeFields(known: Known): Described {
  const { fields, people = [], funding = [], related = [], isOwn } = known;
  const values = new Values(fields.map(publishable));
  values.take(values.peek(['identifier', 'publishedAs']).filter(({ value }) => isOwn(value)));
  const { type, ...kind } = kindIn(values);
  const language = values.first(['language'], normaliseLanguage);
  const texts = textsIn(values, normaliseLanguage(language));
  const links = linksIn(values, type, isOwn);
  const publisher = withoutMarkup(values.first(['publisher']));
  const licence = values.first(['rights'], normaliseLicence);
  const isSame = (text: string): boolean => normaliseLicence(text) === normaliseLicence(licence);
  if (licence) values.take(values.peek(['rights']).filter(({ value }) => isSame(value)));
  const { metadata, notes } = describe({
    ...kind,
    ...texts,
    ...links,
    ...peopleIn(values, people),
    ...venueIn(values, type, texts.title ?? ''),
    types: values.has('type') || type !== 'other' ? [type] : [],
    date: dateIn(values),
    language,
    publisher,
    institution:
      withoutMarkup(values.first(['institution'])) ||
      (type === 'thesis' && isInstitution(publisher) ? publisher : ''),
    subjects: [
      ...values.all(['subject']).map(withoutMarkup),
      ...values.all(['keywords']).map(withoutMarkup).flatMap(splitKeywords),
    ],
    funding: [...funding, ...fundingIn(values)],
    related: [...related, ...(links.related ?? [])],
  });
  metadata.licence = normaliseLicence(licence);
  const restriction = restrictionOfRecord(values, licence);
  return {
    metadata,
    embargo: restriction.embargo,
    notes: [...restriction.notes, ...notes],
    leftOut: values.rest().map(reportable),
  };
}

/** Whether the record says that its files are open, which is more than not closing them. */
export function statesOpenAccess(fields: Field[]): boolean {
  return fields.some(({ key, value }) => (key === 'access' || key === 'rights') && saysOpen(value));
}
