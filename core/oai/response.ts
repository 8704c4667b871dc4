import type { HarvestedRecord } from '../formats/harvested-record.ts';
import { child, children, childText, parseXml, type XmlElement, XmlError } from '../xml/tree.ts';

export interface OaiResponse {
  responseDate: string;
  error: { code: string; message: string } | undefined;
  /** From ListRecords, GetRecord or, with no metadata, ListIdentifiers. */
  records: HarvestedRecord[];
  /** Undefined at the end of a list, whether the token is empty or absent. */
  resumptionToken: string | undefined;
  completeListSize: number | undefined;
  /** The element that is named after the verb. */
  body: XmlElement | undefined;
}

/** Reads a `record` element, or a bare `header`. */
export function readRecord(record: XmlElement): HarvestedRecord {
  const header = child(record, 'header') ?? record;
  return {
    identifier: childText(header, 'identifier').trim(),
    datestamp: childText(header, 'datestamp').trim(),
    deleted: header.attributes.status === 'deleted',
    sets: children(header, 'setSpec').map(({ text }) => text.trim()),
    header,
    metadata: child(record, 'metadata')?.children.find(({ name }) => !name.startsWith('?')),
    about: children(record, 'about').flatMap((about) => about.children),
  };
}

export function readResponse(text: string): OaiResponse {
  const root = parseXml(text);
  if (root.name !== 'OAI-PMH') throw new XmlError(`Expected OAI-PMH, but got <${root.name}>`);
  const error = child(root, 'error');
  const body = root.children.find(({ name }) => /^(List|Get|Identify)/.test(name));
  if (!error && !body) throw new XmlError('The OAI-PMH response holds no answer');
  return {
    responseDate: childText(root, 'responseDate').trim(),
    error: error && { code: error.attributes.code ?? '', message: error.text.trim() },
    records: [...children(body, 'record'), ...children(body, 'header')].map(readRecord),
    resumptionToken: childText(body, 'resumptionToken').trim() || undefined,
    completeListSize:
      Number(child(body, 'resumptionToken')?.attributes.completeListSize) || undefined,
    body,
  };
}
