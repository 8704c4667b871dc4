import { hash } from 'node:crypto';
import type { Origin } from '../../core/oai/provenance.ts';

/** A repository's address, less what differs between two ways of writing it. */
export function addressKey(baseUrl: string): string {
  return baseUrl.replace(/^https?:\/\/|[/?]+$/gi, '').toLowerCase();
}

/** 52 bits, which every index can hold as a number. */
export function workNumber(name: string): number {
  return Number.parseInt(hash('sha256', name).slice(0, 13), 16);
}

/**
 * What makes records from several sources one hit: a DOI, or else the record that they are all
 * copies of. Only a UUID means the same in every repository; many keep a default `oai:` prefix.
 */
export function workOf(doi: string, first: Pick<Origin, 'baseUrl' | 'identifier'>): number {
  const { baseUrl, identifier } = first;
  if (doi) return workNumber(`doi ${doi.toLowerCase()}`);
  const scope = identifier.startsWith('urn:uuid:') ? '' : addressKey(baseUrl);
  return workNumber(`${scope} ${identifier}`);
}
