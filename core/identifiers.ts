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

/** The bare form of a DOI given as `doi:…` or as a link. Other text comes back trimmed. */
export function tidyDoi(text: string): string {
  const link = /^(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/(.+)$/i.exec(text.trim())?.[1];
  if (link === undefined) return text.trim().replace(/^doi:?\s*/i, '');
  return new URLSearchParams(`doi=${link.replace(/[+&]/g, encodeURIComponent)}`).get('doi') ?? link;
}

export function doiUrl(doi: string): string {
  return `https://doi.org/${doi.toWellFormed().split('/').map(encodeURIComponent).join('/')}`;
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
