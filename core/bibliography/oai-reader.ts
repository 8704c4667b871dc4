import { readKepler } from '../formats/kepler-reader.ts';
import { readOaiDcFully } from '../formats/oai-dc-reader.ts';
import { isPrivate, reportable, withoutEmails } from './privacy.ts';
import { readRecord } from '../oai/response.ts';
import type { HarvestedRecord } from '../formats/harvested-record.ts';
import { readStaticItem } from '../oai/static-item.ts';
import { withoutIllegalCharacters } from '../xml/markup.ts';
import { children, parseXml, type XmlElement } from '../xml/tree.ts';
import { strictestEmbargo } from './citable.ts';
import { leftOutOfDc } from './dc-left-out.ts';
import type { Description, Found } from './entry.ts';
import type { Reason } from './remarks.ts';
import { restrictionIn, restrictionOf, today } from './restriction.ts';
import type { NamedValue } from './values.ts';

/** A payload may be called `record` too, but only the protocol's own begins with a header. */
const START =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<((?:[\w.-]+:)?record)(?:\s[^<>]*)?>\s*<(?:[\w.-]+:)?header[\s>]/g;
/** The payloads that we read, the poorer first. */
const PAYLOADS = ['dc', 'record'];

const EMBARGO_END = 'info:eu-repo/date/embargoEnd/';

/** A longer description is an abstract, whose authors have printed their address in it. */
const LONGEST_NOTE = 300;

function asNamed({ name, text }: XmlElement): NamedValue {
  return { name: `dc:${name}`, value: text };
}

/** Many a repository gives its notes on a deposit as descriptions. */
function isOnDepositor(element: XmlElement): boolean {
  const { name, text } = element;
  const isNote = name === 'description' && text.length <= LONGEST_NOTE;
  return isPrivate(asNamed(element)) || (isNote && withoutEmails(text) !== text);
}

function withoutEmail(element: XmlElement): XmlElement {
  const mayNameSomeone = /^(creator|contributor|publisher|subject)$/.test(element.name);
  return mayNameSomeone ? { ...element, text: withoutEmails(element.text) } : element;
}

export function describeDc(whole: XmlElement): Description {
  const withheld = whole.children.filter(isOnDepositor).map(asNamed);
  const kept = whole.children.filter((element) => !isOnDepositor(element));
  const dc = { ...whole, children: kept.map(withoutEmail) };
  const all = (name: string): string[] => children(dc, name).map(({ text }) => text.trim());
  const reading = readOaiDcFully(dc);
  const [{ metadata }, leftOut] = [reading, leftOutOfDc(reading)];
  const rights = [...all('rights'), ...all('accessRights')];
  // Many a repository keeps the date after the embargo has ended.
  const isOpen =
    rights.some((text) => /openAccess$|c_abf2$/.test(text)) && !restrictionOf([], rights).embargo;
  const ends = all('date')
    .filter((date) => date.startsWith(EMBARGO_END))
    .map((date) => date.slice(EMBARGO_END.length))
    .filter((day) => !isOpen || day > today());
  // The access term may also stand among the types.
  const terms = all('type').filter((text) => text.endsWith('Access'));
  const restriction = restrictionIn(isOpen ? [] : [...leftOut, ...withheld], ends, [
    ...rights,
    ...terms,
  ]);
  return {
    metadata,
    ...restriction,
    fileNames: [],
    leftOut: [...leftOut, ...withheld.map(reportable)],
  };
}

function describeRecord(record: HarvestedRecord): Description | Reason {
  const { deleted, metadata } = record;
  if (deleted) return { reason: 'deleted' };
  if (!metadata) return { reason: 'empty' };
  const whole = readStaticItem(record.header);
  if (metadata.name === 'dc' && !whole) return describeDc(metadata);
  const item = whole ?? ('revision' in metadata.attributes && readKepler(record));
  if (!item || item.withdrawn) return { reason: 'unknown-format', value: metadata.name };
  const { content } = item;
  return {
    metadata: content.metadata,
    ...restrictionOf([strictestEmbargo(content)], []),
    fileNames: content.files.map(({ name }) => name),
    leftOut: content.earlier.map((earlier) => ({
      name: 'version',
      key: '',
      value: earlier.metadata.title,
    })),
  };
}

/** Each record is parsed alone, to know its line and to get past a broken one. */
export function* readOaiXml(text: string): Generator<Found> {
  const starts = [...text.matchAll(START)].filter(([, tag]) => tag);
  const read: { found: Found; id: string; rank: number }[] = [];
  const bestRanks = new Map<string, number>();
  for (const [place, { 1: tag, index: offset }] of starts.entries()) {
    const source = text.slice(offset, starts[place + 1]?.index);
    const whole = `${source.slice(0, source.lastIndexOf(`</${tag}`))}</${tag}>`;
    try {
      const record = readRecord(parseXml(withoutIllegalCharacters(whole)));
      const found = { offset, ...describeRecord(record) };
      const rank = 'reason' in found ? -1 : PAYLOADS.indexOf(record.metadata?.name ?? '');
      const id = record.identifier;
      read.push({ found, id, rank });
      if (id && !record.deleted) bestRanks.set(id, Math.max(rank, bestRanks.get(id) ?? rank));
    } catch {
      yield { offset, reason: 'malformed' };
    }
  }
  // A Static Repository lists each record once in every format.
  for (const { found, id, rank } of read) if (rank >= (bestRanks.get(id) ?? rank)) yield found;
}
