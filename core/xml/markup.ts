/** XML or HTML that is already safe to send. Only the `xml` template makes it from users' text. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** `false`, `undefined` and the empty string leave nothing, so that `given && xml`…`` works. */
export type Fragment = Markup | string | number | false | undefined | readonly Fragment[];

// oxlint-disable-next-line no-control-regex -- these are the characters that XML 1.0 forbids
const ILLEGAL = /[\0-\x08\v\f\x0e-\x1f\p{Cs}\ufffe\uffff]/gu;

/** A search without the `u` flag is several times quicker, and nearly always finds nothing. */
// oxlint-disable-next-line no-control-regex
const SUSPECT = /[\0-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]/;
const NOT_PLAIN = new RegExp(`[&<>"'\\r${SUSPECT.source.slice(1)}`);

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
  '\r': '&#13;',
};

export function withoutIllegalCharacters(text: string): string {
  return SUSPECT.test(text) ? text.replace(ILLEGAL, '') : text;
}

function render(value: Fragment): string {
  if (typeof value === 'string') {
    if (!NOT_PLAIN.test(value)) return value;
    return withoutIllegalCharacters(value).replace(/[&<>"'\r]/g, (c) => ESCAPES[c] ?? c);
  }
  if (value instanceof Markup) return value.text;
  if (typeof value === 'number') return String(value);
  // Unlike `join`, adding strings copies nothing until the whole document is read.
  let text = '';
  if (value) for (const part of value) text += render(part);
  return text;
}

/** A template that escapes every value, for element content and for quoted attributes. */
export function xml(strings: TemplateStringsArray, ...values: Fragment[]): Markup {
  return new Markup(
    strings.reduce((text, string, index) => text + render(values[index - 1]) + string),
  );
}

export type Attributes = Record<string, string | number | undefined>;

/** An element with names from our own code. Attributes that are empty or undefined are left out. */
export function element(name: string, attributes: Attributes, ...content: Fragment[]): Markup {
  let start = name;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined && value !== '') start += ` ${key}="${render(value)}"`;
  }
  return new Markup(`<${start}>${render(content)}</${name}>`);
}

/** The element, unless it would be empty. */
export function optional(name: string, content: Fragment, attributes: Attributes = {}): Fragment {
  const inner = render(content);
  return inner !== '' && element(name, attributes, new Markup(inner));
}

/** The attributes that tie a root element to its schema. */
export function schemaLocation(namespace: string, schema: string): Attributes {
  return {
    'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
    'xsi:schemaLocation': `${namespace} ${schema}`,
  };
}
