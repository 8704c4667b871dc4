const ENGLISH = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');
/** Undetermined, multiple, uncoded and no linguistic content. */
const NO_LANGUAGE = /^(und|mul|mis|zxx)\b/;

/** The canonical tag. Intl knows the three-letter codes of ISO 639, both 2B and 2T. */
function fromCode(code: string): string {
  const [, language, rest] = /^([a-z]{2,3})((?:-[a-z]{4})?(?:-[a-z]{2})?)$/.exec(code) ?? [];
  if (!language || NO_LANGUAGE.test(language) || !ENGLISH.of(language)) return '';
  return Intl.getCanonicalLocales(language + rest)[0] ?? '';
}

const CODES: ReadonlySet<string> = new Set(
  LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) => fromCode(code) === code,
  ),
);

const BY_NAME: ReadonlyMap<string, string> = new Map(
  [...CODES].flatMap((code) =>
    [ENGLISH, new Intl.DisplayNames([code, 'en'], { type: 'language' })].map(
      (names) => [(names.of(code) ?? code).normalize('NFKC').toLowerCase(), code] as const,
    ),
  ),
);

/** A BCP 47 tag from a code, or from a language's English or own name. Of several, the first. */
export function normaliseLanguage(written: string): string {
  if (CODES.has(written)) return written;
  const [first = ''] = written.normalize('NFKC').split(/[;,(.]/, 1);
  const text = first.trim().toLowerCase();
  return BY_NAME.get(text) ?? fromCode(text.replaceAll('_', '-'));
}
