import { hash } from 'node:crypto';
import type { Metadata } from '../../core/metadata/metadata.ts';
import type { Origin } from '../../core/oai/provenance.ts';

const ARXIV_DOI = /^10\.48550\/arxiv\.(.+)/i;

/** A repository's address, less what differs between two ways of writing it. */
export function addressKey(baseUrl: string): string {
  return baseUrl.replace(/^https?:\/\/|[/?]+$/gi, '').toLowerCase();
}

/** 52 bits, which every index can hold as a number. */
function workNumber(name: string): number {
  return Number.parseInt(hash('sha256', name).slice(0, 13), 16);
}

/** Where a record was first published, and as what. */
export type FirstOrigin = Pick<Origin, 'baseUrl' | 'identifier'>;

/** Whether it has an identifier such as archivelets give. */
export function hasUuid({ identifier }: FirstOrigin): boolean {
  return identifier.startsWith('urn:uuid:');
}

/** Only a UUID means the same in every repository; many keep a default `oai:` prefix. */
export function originName(origin: FirstOrigin): string {
  return `${hasUuid(origin) ? '' : addressKey(origin.baseUrl)} ${origin.identifier}`;
}

/** The work of a record that is a hit by itself. A work of several has that of its first record. */
export function ownWork(key: string): number {
  return workNumber(key);
}

/** Equal for titles that differ only in case, accents, spaces and punctuation. */
export function titleKey(title: string): string {
  // Unicode's classes take ten times as long to match.
  if (!/[^ -~]/.test(title)) return title.toLowerCase().replace(/[^a-z\d]+/g, '');
  return title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/**
 * Equal for all copies of one original, whatever their titles and whichever of its addresses they name.
 * Unrelated repositories may share an identifier, so only `originMarks` tells what is a copy.
 */
export function originKey({ identifier }: Pick<FirstOrigin, 'identifier'>): number {
  return workNumber(identifier);
}

/**
 * Records that share one of these keys are one paper. Each key holds the title, so that no claim to
 * a DOI or a file hides another paper. `hashes` are those of its delivered, open main files.
 */
export function joiningKeys(
  { title, doi, arxivId }: Pick<Metadata, 'title' | 'doi' | 'arxivId'>,
  origin: FirstOrigin,
  hashes: string[],
): number[] {
  const agreed = titleKey(title);
  const arxiv = arxivId || ARXIV_DOI.exec(doi)?.[1];
  const claims = [
    doi && `doi ${doi.toLowerCase()}`,
    arxiv && `arxiv ${arxiv.toLowerCase().replace(/v\d+$/, '')}`,
    ...hashes.map((sha256) => `file ${sha256}`),
  ];
  return [originName(origin), ...(agreed ? claims.filter(Boolean) : [])].map((name) =>
    workNumber(`${name}\n${agreed}`),
  );
}

/** What the provenance schema takes as a URI, for identifiers that are none. */
export function asUri(text: string): string {
  const plain =
    /^[a-z][a-z\d+.-]*:(\/\/[\w.-]+(:\d+)?(?=\/|$)|(?!\/\/))([\w\-.~!$&'()*+,;=:@/?]|%[\da-f]{2})*$/i;
  return plain.test(text) ? text : encodeURIComponent(text.toWellFormed());
}
