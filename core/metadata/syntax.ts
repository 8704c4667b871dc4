import * as id from '../identifiers.ts';
import { tidyDoi } from '../text/find-identifiers.ts';
import { isPartialDate } from '../time.ts';
import type { Syntax } from './spec.ts';

export const DATE: Syntax = { test: isPartialDate, message: 'Not a year, month or day' };

export const LANGUAGE: Syntax = {
  test: (tag) => /^[a-z]{2,3}(-[A-Za-z\d]{1,8})*$/.test(tag),
  message: 'Not a language tag',
};

export const WEB_ADDRESS: Syntax = {
  test: id.isWebUrl,
  message: 'Not an http or https address',
  link: (url) => url,
};

export const DOI: Syntax = {
  test: id.isDoi,
  message: 'Not a DOI',
  tidy: tidyDoi,
  link: id.doiUrl,
};

export const ARXIV: Syntax = {
  test: id.isArxivId,
  message: 'Not an arXiv identifier',
  tidy: id.tidyArxivId,
  link: (arxivId) => `https://arxiv.org/abs/${arxivId}`,
};

export const ORCID: Syntax = {
  test: id.isOrcid,
  message: 'Not an ORCID iD',
  tidy: id.tidyOrcid,
  link: (orcid) => `https://orcid.org/${orcid}`,
};

export const ROR: Syntax = {
  test: id.isRor,
  message: 'Not a ROR id',
  tidy: id.tidyRor,
  link: (ror) => `https://ror.org/${ror}`,
};

export const ISBN: Syntax = { test: id.isIsbn, message: 'Not an ISBN', tidy: id.tidyIsbn };
export const ISSN: Syntax = { test: id.isIssn, message: 'Not an ISSN', tidy: id.tidyIssn };

function oneOf(message: string, ...kinds: Syntax[]): Syntax {
  return {
    message,
    test: (text) => kinds.some((kind) => kind.test(text)),
    tidy: (text) =>
      kinds.flatMap((kind) => [kind.tidy?.(text) ?? text].filter(kind.test))[0] ?? text,
    link: (text) => kinds.find((kind) => kind.test(text))?.link?.(text) ?? '',
  };
}

/** Crossref's Funder Registry gives its funders DOIs. */
export const FUNDER_ID = oneOf('Not a ROR id or the DOI of a funder', ROR, DOI);
export const WORK_ID = oneOf('Not a DOI, arXiv identifier or web address', DOI, ARXIV, WEB_ADDRESS);
