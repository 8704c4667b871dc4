// Which of the links in a harvested record lead to its own page and files.
import { normaliseDoi } from '../../text/find-identifiers.ts';
import {
  distinct,
  eprintAddresses,
  eprintIn,
  handleAddresses,
  handleIn,
  hostOf,
  idOfPage,
  isDspacePage,
} from '../addresses.ts';
import { linkIn } from '../files.ts';

const FILE =
  /\/bitstreams?\/|\/viewcontent\.cgi|\/download(\/|$)|\/files\/[^/]+\/content$|^https?:\/\/[^/]+\/[^?]*\.(?![sx]?html?|php|aspx?|jsp|cgi|cfm)[a-z][a-z\d]{1,4}(\?|$)/i;

export interface Home {
  /** Empty if neither its addresses nor its header give one. */
  id: string;
  handle: string;
  addresses: string[];
  isOwn: (url: string) => boolean;
}

export function isFileLink(url: string): boolean {
  return FILE.test(url) && !normaliseDoi(url);
}

export interface Links {
  /** The header's. */
  identifier: string;
  /** What the record gives as its own identifiers, the surest first. */
  own: string[];
  /** EPrints gives its page among the relations. */
  related: string[];
  files: string[];
}

export function homeOf({ identifier, own, related, files }: Links): Home {
  const [, domain = '', local = ''] = /^oai:([^:]+):(.+)$/.exec(identifier) ?? [];
  const links = own.map(linkIn).filter((url) => url && !normaliseDoi(url));
  const pages = links.filter((url) => !isFileLink(url));
  const aboveFiles = [...files, ...links].map((url) => /^(.+?\/\d+\/)\d+\//.exec(url)?.[1] ?? '');
  const eprints = [...pages, ...related, ...aboveFiles].flatMap((url) => eprintIn(url) ?? []);
  const stated = handleIn(identifier) || (own.map(handleIn).findLast(Boolean) ?? '');
  const eprint = eprints.find(({ number }) => (local ? number === local : !stated));
  // A handle in an eprint is that of a copy elsewhere.
  const handle = eprint ? '' : stated;

  const hosts = new Set([domain.toLowerCase(), ...files.map(hostOf), hostOf(eprint?.base ?? '')]);
  const named = pages.filter((url) => (!eprint && isDspacePage(url)) || hosts.has(hostOf(url)));
  // By the protocol's custom, the first link among the identifiers is the record's page.
  if (named.length === 0 && !eprint && !handle) named.push(...pages.slice(0, 1));
  for (const url of named) hosts.add(hostOf(url));
  for (const other of ['', 'hdl.handle.net']) hosts.delete(other);

  const addresses = distinct([
    ...handleAddresses(handle),
    ...(eprint ? eprintAddresses(eprint.base, eprint.number) : []),
    ...named.map((url) => url.replace(/#.*/, '')),
  ]);
  const isOwn = (url: string): boolean =>
    named.includes(url) || (handle !== '' && handleIn(url) === handle) || hosts.has(hostOf(url));
  const id = addresses.map(idOfPage).find(Boolean) ?? (identifier || addresses[0]);
  return { id: id ?? '', handle, addresses, isOwn };
}
