import { XMLParser, XMLValidator } from 'fast-xml-parser';

type Scope = Readonly<Record<string, string>>;

/** An element, or a processing instruction under the name `?target`. */
export interface XmlElement {
  /** Without its prefix. */
  name: string;
  namespace: string;
  attributes: Record<string, string>;
  /** From `parseXml`: the `xmlns` attributes that hold here, its ancestors' too. */
  scope?: Scope;
  children: XmlElement[];
  /** All text inside, that of descendants included. */
  text: string;
}

export class XmlError extends Error {}

const ATTRIBUTES = ':@';
const TEXT = '#text';

/** fast-xml-parser's ordered form: one key for the name, and one for the attributes. */
type ParsedNode = Record<string, unknown>;

const PARSER_OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  parseTagValue: false,
  parseAttributeValue: false,
  trimValues: false,
  htmlEntities: true,
  // Spares the parser a path string for every element.
  jPath: false,
};

/**
 * fast-xml-parser goes over text a character at a time, three times, and most of a record is plain
 * text. So each long run with no markup in it is lifted out, and a numbered mark is parsed instead.
 * The mark is a character that XML forbids.
 */
const PLAIN_RUN = />([^<>&\r\n]{40,})</g;
const MARK = /\uffff(\d+)\uffff/g;

function toElement(tag: string, node: ParsedNode, inherited: Scope, runs: string[]): XmlElement {
  const attributes = (node[ATTRIBUTES] ?? {}) as Record<string, string>;
  const declares = Object.keys(attributes).some((key) => key.startsWith('xmlns'));
  // Chained, since copying a root's many declarations for each element would take quadratic time.
  const scope = declares ? Object.assign(Object.create(inherited) as Scope, attributes) : inherited;
  const colon = tag.indexOf(':');
  const element: XmlElement = {
    name: tag.slice(colon + 1),
    namespace: scope[colon < 0 ? 'xmlns' : `xmlns:${tag.slice(0, colon)}`] ?? '',
    attributes,
    scope,
    children: [],
    text: '',
  };
  for (const inner of node[tag] as ParsedNode[]) {
    const name = Object.keys(inner).find((key) => key !== ATTRIBUTES) ?? TEXT;
    if (name === TEXT) {
      const text = inner[TEXT] as string;
      element.text += text.includes('\uffff')
        ? text.replace(MARK, (_, n: string) => runs[Number(n)] ?? '')
        : text;
    } else {
      const nested = toElement(name, inner, scope, runs);
      element.children.push(nested);
      element.text += nested.text;
    }
  }
  return element;
}

/**
 * Every branch matches once it has begun, so the search never goes over the same text twice. A document
 * type is bounded, since V8 may take stack for each character of a greedy loop.
 */
const DOCTYPE_OR_TEXT =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<!DOCTYPE(?:"[^"]{0,999}"|'[^']{0,999}'|[^>["']){0,999}([>[]?)/gi;

/**
 * Reads a whole document and returns its root. Truncated input and DTD entities are refused. A part
 * of a document is read within the `scope` of its parent.
 */
export function parseXml(text: string, scope: Scope = {}): XmlElement {
  for (const [, ending] of text.matchAll(DOCTYPE_OR_TEXT)) {
    if (ending === '[')
      throw new XmlError('The XML declares its own entities, which is not allowed');
    if (ending === '') throw new XmlError('Not well-formed XML: its document type does not end');
  }
  const runs: string[] = [];
  const short = text.replace(PLAIN_RUN, (_, run: string) => `>\uffff${runs.push(run) - 1}\uffff<`);
  const verdict = XMLValidator.validate(short);
  if (verdict !== true) {
    throw new XmlError(`Not well-formed XML at line ${verdict.err.line}: ${verdict.err.msg}`);
  }
  const document = toElement('', { '': new XMLParser(PARSER_OPTIONS).parse(short) }, scope, runs);
  const root = document.children.find(({ name }) => !name.startsWith('?'));
  if (!root) throw new XmlError('The XML is empty');
  return root;
}

export function child(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((element) => element.name === name);
}

export function children(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((element) => element.name === name) ?? [];
}

export function childText(parent: XmlElement | undefined, name: string): string {
  return child(parent, name)?.text ?? '';
}
