import { findLicence } from '../vocabulary.ts';

const CC_URL =
  /creativecommons\.org\/licenses\/([a-z-]+)\/(\d\.\d)(?:\/(?!deed|legalcode)([a-z]+))?/;
const CC_TERM = 'by|nc|nd|sa|attribution|non ?commercial|no ?deriv\\w*(?: works)?|share ?alike';
const CC_WORDS = new RegExp(
  `\\b((?:cc ?by|attribution)(?: (?:${CC_TERM}))*)(?: licen[cs]e)?(?: version)? v?(\\d\\.\\d)(?: ([a-z]+))?`,
);
/** Any other word after an older version names a country's port, which is a licence of its own. */
const UNPORTED = /^(unported|generic|international|licen[cs]e|cc|https?|which|and)$/;

const OTHERS: readonly [string, RegExp][] = [
  ['CC0-1.0', /publicdomain\/zero\/1\.0|\bcc ?(0|zero)\b|creative commons zero/],
  ['CC-PDM-1.0', /publicdomain\/mark\/1\.0|public domain mark|^cc pdm/],
  ['MIT', /^(the )?mit( licen[cs]e)?$|\/licenses?\/mit(\.html|\.php|\/)?$/],
  ['Apache-2.0', /\bapache(\.org\/licenses\/| )(licen[cs]e )?(version )?v?2\.0/],
];

function creativeCommons(terms: string, version: string): string {
  const parts = [
    /\bby\b|ccby|attribution/.test(terms) && 'BY',
    /\bnc\b|commercial/.test(terms) && 'NC',
    /\bnd\b|deriv/.test(terms) && 'ND',
    /\bsa\b|alike/.test(terms) && 'SA',
  ];
  return findLicence(['CC', ...parts.filter(Boolean), version].join('-'))?.id ?? '';
}

/** The id of the licence that the text names exactly: "CC BY" with no version is not CC BY 4.0. */
export function normaliseLicence(written: string): string {
  const text = written.toLowerCase();
  const [, path, pathVersion = '', country] = CC_URL.exec(text) ?? [];
  if (path) return country ? '' : creativeCommons(path, pathVersion);

  const words = text.replace(/[\s\p{Pd}_,()[\]]+/gu, ' ').trim();
  const [, terms, version = '', next] = CC_WORDS.exec(words) ?? [];
  if (!terms) return OTHERS.find(([, pattern]) => pattern.test(words))?.[0] ?? '';
  return version === '4.0' || !next || UNPORTED.test(next) ? creativeCommons(terms, version) : '';
}
