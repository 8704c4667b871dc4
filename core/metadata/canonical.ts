import { isBlank } from './metadata.ts';

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** An empty field comes back from Arc absent, and so does `extra` without entries. */
function saysNothing(key: string, value: unknown): boolean {
  return (
    isBlank(value) || (key === 'extra' && isObject(value) && Object.values(value).every(isBlank))
  );
}

function sortedKeys(_key: string, value: unknown): unknown {
  if (isBlank(value)) return undefined;
  if (!isObject(value) || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([key, inner]) => !saysNothing(key, inner));
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that is the same for equal values, whatever the order of their keys and their empty fields. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, sortedKeys);
}

/** Whether `canonical` would give the same for both. Parts that they share are not looked into. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b || (isBlank(a) && isBlank(b))) return true;
  if (!isObject(a) || !isObject(b)) return false;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((each, index) => same(each ?? null, b[index] ?? null));
  }
  if (Array.isArray(a) || Array.isArray(b)) return false;
  const agrees = (key: string): boolean =>
    key === 'extra' ? same(a[key] ?? {}, b[key] ?? {}) : same(a[key], b[key]);
  return (
    Object.keys(a).every(agrees) &&
    Object.keys(b).every((key) => Object.hasOwn(a, key) || agrees(key))
  );
}
