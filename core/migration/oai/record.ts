// One record of OAI-PMH, in any format that a repository may offer.
import { describeDc } from '../../bibliography/oai-reader.ts';
import type { Reason } from '../../bibliography/remarks.ts';
import { normaliseDoi } from '../../text/find-identifiers.ts';
import { child, children, type XmlElement } from '../../xml/tree.ts';
import { handleIn, idOfDescription } from '../addresses.ts';
import { dspaceItem, withBitstreamAddress } from '../dspace/item.ts';
import { dimFields, qdcFields, readXoai } from '../dspace/xoai.ts';
import { type Described, describeFields, saysOpen, statesOpenAccess } from '../fields/describe.ts';
import { isDerivedName, linkedFile, linkIn } from '../files.ts';
import type { MovedFile, MovedRecord } from '../moved-record.ts';
import { reportable } from '../../bibliography/privacy.ts';
import { type Container, readDidl, readMets } from './containers.ts';
import { readResource } from './datacite.ts';
import { type Home, homeOf, isFileLink } from './home.ts';
import { holdsMods, readMods } from './mods.ts';

/** The formats that name files, the richest first, by their namespace or their usual prefix. */
const FORMATS = [
  /lyncode\.com\/xoai|^xoai$/i,
  /loc\.gov\/METS|^(oai_)?mets$/i,
  /DIDL-NS|^(nl_|oai_)?didl$/i,
  /namespace\.openaire\.eu\/schema\/oaire|^oai_openaire$/i,
  /^oai_dc$/,
];

/** The prefixes of those among a repository's formats that name files, the richest first. */
export function preferredFormats(offered: { prefix: string; namespace?: string }[]): string[] {
  const fitting = FORMATS.flatMap((format) =>
    offered.filter(({ prefix, namespace = '' }) => format.test(prefix) || format.test(namespace)),
  );
  return [...new Set(fitting.map(({ prefix }) => prefix))];
}

function moved(described: Described, files: MovedFile[], home: Home, isOpen: boolean): MovedRecord {
  const stated = isOpen && !described.embargo ? { embargo: '' } : {};
  return {
    ...described,
    id: home.id || idOfDescription(described.metadata),
    files: files.map((file) => withBitstreamAddress({ ...stated, ...file }, home.handle)),
    formerAddresses: home.addresses,
  };
}

function linksOf(files: MovedFile[]): string[] {
  return files.flatMap(({ formerAddresses }) => formerAddresses);
}

function fromDc(dc: XmlElement, { files, pages }: Container, identifier: string): MovedRecord {
  const texts = (...names: string[]): string[] =>
    names.flatMap((name) => children(dc, name)).map(({ text }) => text.trim());
  const [own, related] = [texts('identifier'), texts('relation', 'format', 'source')];
  const home = homeOf({ identifier, own: [...own, ...pages], related, files: linksOf(files) });
  // A file among the relations is the record's only if it lies on the same server.
  const links = [...own, ...related.filter(home.isOwn)].map(linkIn).filter(isFileLink);
  const linked = [...new Set(links)].map((url) => linkedFile(url));

  const { metadata, notes, embargo, leftOut } = describeDc(dc);
  const isCarried = (url: string): boolean => home.isOwn(url) || links.includes(linkIn(url));
  if (isCarried(metadata.url) || normaliseDoi(metadata.url)) metadata.url = '';
  const lost = leftOut.filter(({ value }) => !isCarried(value));
  return moved(
    { metadata, notes, embargo, leftOut: lost.map(reportable) },
    files.length > 0 ? files : linked.filter(({ name }) => !isDerivedName(name)),
    home,
    texts('rights', 'accessRights').some(saysOpen),
  );
}

function fromContainer(container: Container, identifier: string): MovedRecord | Reason {
  const { description, pages } = container;
  if (!description) return { reason: 'empty' };
  if (description.name === 'dc') return fromDc(description, container, identifier);
  if (description.name === 'dim') {
    const handle = [identifier, ...pages].map(handleIn).find(Boolean);
    return dspaceItem(dimFields(description), container.files, handle);
  }
  let known = { files: container.files, fields: qdcFields(description) };
  if (description.name === 'resource') known = readResource(description);
  else if (holdsMods(description)) known = { ...known, ...readMods(description) };
  const { fields, files } = known;
  const own = fields.flatMap(({ key, value }) => (key === 'identifier' ? [value] : []));
  const home = homeOf({ identifier, own: [...own, ...pages], related: [], files: linksOf(files) });
  const described = describeFields({ ...known, isOwn: home.isOwn });
  return moved(described, files, home, statesOpenAccess(fields));
}

/** The payload's root says what format it is in. A saved payload may have no header. */
export function readOaiRecord(
  payload: XmlElement | undefined,
  { identifier = '', deleted = false }: { identifier?: string; deleted?: boolean } = {},
): MovedRecord | Reason {
  if (deleted) return { reason: 'deleted' };
  if (!payload) return { reason: 'empty' };
  const { name } = payload;
  if (name === 'metadata' && child(payload, 'element')) {
    return readXoai(payload, handleIn(identifier));
  }
  if (name === 'mets') return fromContainer(readMets(payload), identifier);
  if (name === 'DIDL') return fromContainer(readDidl(payload), identifier);
  const description = child(child(payload, 'payload'), 'resource') ?? payload;
  if (!/^(dc|dim|mods|qualifieddc|qdc|resource)$/.test(description.name)) {
    return { reason: 'unknown-format', value: name };
  }
  return fromContainer({ description, files: [], pages: [] }, identifier);
}
