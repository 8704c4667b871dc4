// One record of EPrints' own XML.
import { normaliseDoi } from '../../text/find-identifiers.ts';
import { child, children, childText, type XmlElement } from '../../xml/tree.ts';
import {
  distinct,
  eprintAddresses,
  eprintIn,
  hostOf,
  idOfDescription,
  idOfPage,
} from '../addresses.ts';
import { describeFields } from '../fields/describe.ts';
import { linkIn } from '../files.ts';
import type { MovedRecord } from '../moved-record.ts';
import type { XmlRecord } from '../streams/xml.ts';
import { documentFields, filesOf } from './documents.ts';
import { readEprintFields } from './fields.ts';

/** The repository's address, from the record's own or else from that of a file. */
function baseOf(eprint: XmlElement, number: string): string {
  const stated = eprintIn(eprint.attributes.id?.trim() ?? '');
  const pages = children(child(eprint, 'documents'), 'document')
    .flatMap((document) => children(child(document, 'files'), 'file'))
    .map((file) => /^(.+?\/\d+\/)\d+\//.exec(childText(file, 'url').trim())?.[1] ?? '');
  return (stated ?? pages.map(eprintIn).find((page) => page?.number === number))?.base ?? '';
}

/** A record that only hides from searches was visible, but nobody could come upon it. */
function hiddenOf(eprint: XmlElement): Pick<MovedRecord, 'hidden'> {
  const status = childText(eprint, 'eprint_status').trim() || 'archive';
  const visibility = childText(eprint, 'metadata_visibility').trim() || 'show';
  if (status === 'deletion') return { hidden: 'withdrawn' };
  return status === 'archive' && visibility === 'show' ? {} : { hidden: 'never-public' };
}

export function readEprint(eprint: XmlElement, record: XmlRecord): MovedRecord {
  const text = (name: string): string => childText(eprint, name).trim();
  const number =
    /^\d+$/.exec(text('eprintid'))?.[0] ?? eprintIn(eprint.attributes.id ?? '')?.number;
  const base = baseOf(eprint, number ?? '');
  const addresses = number ? eprintAddresses(base, number) : [];
  const [page = ''] = addresses;

  // A repository's resolver ends its links in the record's local number, and leads back to it.
  const [official, local] = [linkIn(text('official_url')), text('id_number')];
  const isResolver =
    /^[\w-]+:(?!\/)/.test(local) && official.endsWith(local) && !normaliseDoi(official);
  const isOwn = (url: string): boolean =>
    (isResolver && url === official) || (base !== '' && hostOf(url) === hostOf(base));

  const known = readEprintFields(eprint);
  const doi = normaliseDoi(text('doi') || local || official).toLowerCase();
  const related = known.related.filter(({ identifier }) => identifier.toLowerCase() !== doi);
  const isReport = text('type') === 'monograph' && !normaliseDoi(local) && !isResolver;
  const fields = [...known.fields, ...documentFields(eprint)].map((one) =>
    isReport && one.name === 'id_number' && !linkIn(local) ? { ...one, key: 'reportNumber' } : one,
  );
  const described = describeFields({ ...known, fields, related, isOwn });
  const { files, notes } = filesOf(eprint, record, page);
  return {
    ...described,
    id: idOfPage(page) || idOfDescription(described.metadata, [number ?? '']),
    notes: [...described.notes, ...notes],
    files,
    formerAddresses: distinct([...addresses, isOwn(official) ? official : '']),
    ...hiddenOf(eprint),
  };
}
