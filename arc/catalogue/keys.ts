import { hash } from 'node:crypto';
import { base32crockford } from '@scure/base';

/** Derived, not counted, so a catalogue that is harvested anew gives every record its old address. */
export function recordKey(source: string, identifier: string): string {
  const digest = hash('sha256', `${source}\n${identifier}`, 'buffer');
  return base32crockford.encode(digest.subarray(0, 10)).toLowerCase();
}

/** `KEY` follows the current version, and `KEY-v2` stays with the second. */
export function versionKey(key: string, version: number): string {
  return `${key}-v${version}`;
}

export function parseKey(text: string): { key: string; version: number | undefined } {
  const [, key = text, version] = /^(\w+)-v([1-9]\d*)$/.exec(text) ?? [];
  return { key, version: version === undefined ? undefined : Number(version) };
}

export function recordPath(key: string): string {
  return `/records/${key}`;
}

export function filePath(key: string, name: string): string {
  return `${recordPath(key)}/${encodeURIComponent(name)}`;
}
