// What is the same for a DSpace item in every format.
import { normaliseDoi } from '../../text/find-identifiers.ts';
import { NO_END } from '../../record.ts';
import {
  distinct,
  encodePath,
  handleAddresses,
  handleIn,
  hostOf,
  idOfDescription,
  isDspacePage,
} from '../addresses.ts';
import { describeFields, statesOpenAccess } from '../fields/describe.ts';
import type { Field } from '../fields/field.ts';
import { linkIn } from '../files.ts';
import type { MovedFile, MovedRecord } from '../moved-record.ts';

/** Bundles of what DSpace makes itself, of licences, and of copies of a deposit's package. */
const DERIVED_BUNDLE =
  /^(thumbnails?|text|(cc[-_])?licen[cs]e|(branded_)?preview|sword|ore|metadata|iiif.*)$/i;

/**
 * A file of a bundle, or none if it is derived. DSpace shows readers only the bundle of originals,
 * so a file of any other is closed.
 */
export function inBundle(bundle: string, file: MovedFile): MovedFile[] {
  if (DERIVED_BUNDLE.test(bundle)) return [];
  return [/^(original|content|)$/i.test(bundle) ? file : { ...file, embargo: NO_END }];
}

/** The address that DSpace's pages link to needs no sequence number, so it follows from the name. */
export function withBitstreamAddress(file: MovedFile, handle: string): MovedFile {
  const address = handle && `/bitstream/handle/${handle}/${encodePath(file.name)}`;
  return { ...file, formerAddresses: distinct([...file.formerAddresses, address]) };
}

/** An export has no flag for it, but the provenance notes tell of each withdrawal and return. */
function isWithdrawn(fields: Field[]): boolean {
  const count = (words: RegExp): number => fields.filter(({ value }) => words.test(value)).length;
  return count(/^Item withdrawn by /) > count(/^Item reinstated by /);
}

/** `stated` is the handle, where the export gives it apart from the fields. */
export function dspaceItem(fields: Field[], files: MovedFile[], stated = ''): MovedRecord {
  const identifiers = fields.flatMap(({ key, value }) => (key === 'identifier' ? [value] : []));
  const pages = identifiers.filter(isDspacePage);
  // DSpace adds its own handle after any that the item came with.
  const handle = stated || (pages.map(handleIn).findLast(Boolean) ?? '');
  // A repository may give its handles a resolver of its own.
  const isResolved = (url: string): boolean =>
    linkIn(url).endsWith(`/${handle}`) && !normaliseDoi(url);
  if (handle) pages.push(...identifiers.filter(isResolved));
  const own = pages.filter((page) => [handle, ''].includes(handleIn(page)));
  const hosts = new Set([...own, ...files.flatMap((file) => file.formerAddresses)].map(hostOf));
  for (const other of ['', 'hdl.handle.net']) hosts.delete(other);
  const isOwn = (url: string): boolean => pages.includes(url) || hosts.has(hostOf(url));
  const described = describeFields({ fields, isOwn });
  const isOpen = statesOpenAccess(fields) && !described.embargo;
  const names = files.map(({ name }) => name);
  return {
    ...described,
    id: handle ? `hdl:${handle}` : idOfDescription(described.metadata, names),
    files: files.map((file) =>
      withBitstreamAddress(isOpen ? { embargo: '', ...file } : file, handle),
    ),
    formerAddresses: distinct([
      ...handleAddresses(handle),
      ...identifiers.filter(isOwn).map(linkIn),
    ]),
    ...(isWithdrawn(fields) && { hidden: 'withdrawn' }),
  };
}
