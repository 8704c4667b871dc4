import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { type PlainElement, liftPlainElements, MARK, PASSED_OVER } from './plain-elements.ts';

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

/** The lifted elements of a document, and how many runs of them have been put back. */
interface Runs {
  all: PlainElement[][];
  used: number;
}

/** The library takes some 30 bytes for each character of the text that it is reading. */
const LONGEST_TEXT = 5_000_000;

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

function emptyElement(tag: string, attributes: Record<string, string>, scope: Scope): XmlElement {
  const colon = tag.indexOf(':');
  const namespace = scope[colon < 0 ? 'xmlns' : `xmlns:${tag.slice(0, colon)}`] ?? '';
  return { name: tag.slice(colon + 1), namespace, attributes, scope, children: [], text: '' };
}

function putBack(
  element: XmlElement,
  scope: Scope,
  { tag, language, text, space }: PlainElement,
): void {
  element.text += text + space;
  if (!tag) return;
  const nested = emptyElement(tag, language ? { 'xml:lang': language } : {}, scope);
  nested.text = text;
  element.children.push(nested);
}

/** Puts back the next run of plain elements for each mark in a text. */
function addText(element: XmlElement, scope: Scope, text: string, runs?: Runs): void {
  for (const [place, part] of (runs ? text.split(MARK) : [text]).entries()) {
    if (runs && place > 0)
      for (const plain of runs.all[runs.used++] ?? []) putBack(element, scope, plain);
    element.text += part;
  }
}

function toElement(tag: string, node: ParsedNode, inherited: Scope, runs?: Runs): XmlElement {
  const attributes = (node[ATTRIBUTES] ?? {}) as Record<string, string>;
  const declares = Object.keys(attributes).some((key) => key.startsWith('xmlns'));
  // Chained, since copying a root's many declarations for each element would take quadratic time.
  const scope = declares ? Object.assign(Object.create(inherited) as Scope, attributes) : inherited;
  const element = emptyElement(tag, attributes, scope);
  for (const inner of node[tag] as ParsedNode[]) {
    const name = Object.keys(inner).find((key) => key !== ATTRIBUTES) ?? TEXT;
    if (name === TEXT) addText(element, scope, inner[TEXT] as string, runs);
    else {
      const nested = toElement(name, inner, scope, runs);
      element.children.push(nested);
      element.text += nested.text;
    }
  }
  return element;
}

function toDocument(text: string, scope: Scope, runs?: Runs): XmlElement {
  for (let at = 0, next; text.length - at > LONGEST_TEXT; at = next) {
    next = text.lastIndexOf('<', at + LONGEST_TEXT);
    if (next <= at) throw new XmlError('The XML has a text of over five million characters');
  }
  return toElement('', { '': new XMLParser(PARSER_OPTIONS).parse(text) }, scope, runs);
}

/** Undefined where the library must see all: for a fault, a stray mark, or a root that is itself plain. */
function readQuickly(text: string, scope: Scope): XmlElement | undefined {
  const lifted = liftPlainElements(text);
  if (!lifted || XMLValidator.validate(lifted.rest) !== true) return undefined;
  const runs = { all: lifted.runs, used: 0 };
  const document = toDocument(lifted.rest, scope, runs);
  return runs.used === runs.all.length ? document : undefined;
}

function readWhole(text: string, scope: Scope): XmlElement {
  const verdict = XMLValidator.validate(text);
  if (verdict === true) return toDocument(text, scope);
  throw new XmlError(`Not well-formed XML at line ${verdict.err.line}: ${verdict.err.msg}`);
}

/** It is bounded, since V8 may take stack for each character of a greedy loop. */
const DOCTYPE = String.raw`<!DOCTYPE(?:"[^"]{0,999}"|'[^']{0,999}'|[^>["']){0,999}([>[]?)`;
/** Every branch matches once it has begun, so the search never goes over the same text twice. */
const DOCTYPE_OR_TEXT = new RegExp(`${PASSED_OVER}|${DOCTYPE}`, 'gi');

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
  const document = readQuickly(text, scope) ?? readWhole(text, scope);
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
