import { Memo } from '../../../core/archivelet/memo.ts';

export { formatSize } from '../../../core/text/size.ts';

/** Naming them all takes longer than a keystroke may. */
const languages = new Memo<[tag: string, name: string][]>();

export function locale(): string {
  return document.documentElement.lang;
}

export function formatCount(count: number): string {
  return count.toLocaleString(locale());
}

export function formatList(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat(locale(), { type }).format(items);
}

/** A year, month or day in words, no more exact than it was given. */
export function formatDate(date: string): string {
  const [, month, day] = date.split('-');
  if (!date) return '';
  return new Date(date).toLocaleDateString(locale(), {
    timeZone: 'UTC',
    year: 'numeric',
    month: month ? 'long' : undefined,
    day: day ? 'numeric' : undefined,
  });
}

export function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames(locale(), { type: 'language' }).of(tag) ?? tag;
  } catch {
    // A record's tags are checked more loosely than Intl checks them.
    return tag;
  }
}

/** Every language with a two-letter tag that this browser can name, in alphabetical order. */
export function namedLanguages(): [tag: string, name: string][] {
  return languages.of([locale()], listLanguages);
}

function listLanguages(): [tag: string, name: string][] {
  const names = new Intl.DisplayNames(locale(), { type: 'language', fallback: 'none' });
  const letters = 'abcdefghijklmnopqrstuvwxyz'.split('');
  const tags = letters.flatMap((first) => letters.map((second) => first + second));
  return Intl.getCanonicalLocales(tags)
    .flatMap((tag): [string, string][] => {
      const name = names.of(tag);
      return name && !tag.includes('-') ? [[tag, name]] : [];
    })
    .toSorted(([, a], [, b]) => a.localeCompare(b, locale()));
}
