/** Checks the form and the ISO 7064 MOD 11-2 check character of an ORCID iD. */
export function isOrcid(text: string): boolean {
  if (!/^(\d{4}-){3}\d{3}[\dX]$/.test(text)) return false;
  let sum = 0;
  for (const digit of text.replaceAll('-', '').slice(0, -1)) sum = (sum + Number(digit)) * 2;
  return '0123456789X'[(12 - (sum % 11)) % 11] === text.at(-1);
}

/** The bare, hyphenated form of an ORCID iD as people paste it. Other text comes back trimmed. */
export function tidyOrcid(text: string): string {
  const digits = text.replace(/^.*orcid\.org\//i, '').replace(/[\s\p{Pd}/]/gu, '');
  return /^\d{15}[\dx]$/i.test(digits)
    ? digits.toUpperCase().replace(/(.{4})(?=.)/g, '$1-')
    : text.trim();
}

export function isDoi(text: string): boolean {
  return /^10\.\d{4,9}(\.\d+)*\/\S+$/.test(text);
}

export function doiUrl(doi: string): string {
  return `https://doi.org/${encodeURIComponent(doi.toWellFormed()).replaceAll('%2F', '/')}`;
}

export function isArxivId(text: string): boolean {
  return /^(\d{4}\.\d{4,5}|[a-z-]+(\.[A-Z]{2})?\/\d{7})(v\d+)?$/.test(text);
}

export function tidyArxivId(text: string): string {
  return text.trim().replace(/^(arxiv:\s*|.*arxiv\.org\/(abs|pdf)\/)|\.pdf$/gi, '');
}

/** Only these addresses may become links. */
export function isWebUrl(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}

/** The bare id: a zero, six characters of Crockford's base 32, and two ISO 7064 check digits. */
export function isRor(text: string): boolean {
  if (!/^0[\da-hjkmnp-tv-z]{6}\d\d$/.test(text)) return false;
  let value = 0;
  for (const character of text.slice(1, 7))
    value = value * 32 + '0123456789abcdefghjkmnpqrstvwxyz'.indexOf(character);
  return 98 - ((value * 100) % 97) === Number(text.slice(7));
}

export function tidyRor(text: string): string {
  const id = /^(?:(?:https?:\/\/)?(?:www\.)?ror\.org\/)?(0\w{8})\/?$/i.exec(text.trim())?.[1];
  return id?.toLowerCase() ?? text.trim();
}

/** The sum of the digits, each times the weight of its place. X is ten. */
function weighted(digits: string, weight: (place: number) => number): number {
  return digits
    .split('')
    .reduce((sum, digit, place) => sum + (digit === 'X' ? 10 : Number(digit)) * weight(place), 0);
}

/** Hyphens may stand anywhere, since their places depend on the publisher. */
export function isIsbn(text: string): boolean {
  const digits = text.replaceAll('-', '');
  if (/^\d{9}[\dX]$/.test(digits)) return weighted(digits, (place) => 10 - place) % 11 === 0;
  return (
    /^97[89]\d{10}$/.test(digits) && weighted(digits, (place) => 1 + 2 * (place % 2)) % 10 === 0
  );
}

export function tidyIsbn(text: string): string {
  const bare = text
    .replace(/^(urn:)?isbn(-1[03])?:? */i, '')
    .replace(/[\s\p{Pd}]+/gu, '-')
    .toUpperCase();
  return isIsbn(bare) ? bare : text;
}

export function isIssn(text: string): boolean {
  const hasForm = /^\d{4}-\d{3}[\dX]$/.test(text);
  return hasForm && weighted(text.replace('-', ''), (place) => 8 - place) % 11 === 0;
}

export function tidyIssn(text: string): string {
  const parts = /^(?:(?:urn:|[ep]-?)?issn:? *)?(\d{4})[\s\p{Pd}]?(\d{3}[\dx])$/iu.exec(text);
  return parts ? `${parts[1]}-${parts[2]}`.toUpperCase() : text;
}
