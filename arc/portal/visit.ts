import type { FastifyRequest } from 'fastify';
import type { PortalParts } from './parts.ts';
import type { Wording } from './wording/en.ts';
import { wordingFor } from './wording/language.ts';

/** What a page is made from: the parts of Arc, and what this reader asked for. */
export interface Visit extends PortalParts {
  t: Wording;
  /** Path and query, as they were sent. */
  address: string;
  parameters: URLSearchParams;
  site: { name: string; description: string; logo: string };
}

declare module 'fastify' {
  interface FastifyRequest {
    readonly visit: Visit;
  }
}

export function visitOf({ headers, url }: FastifyRequest, parts: PortalParts): Visit {
  const t = wordingFor(headers);
  return {
    ...parts,
    t,
    address: url,
    parameters: new URLSearchParams(url.replace(/^[^?]*/, '')),
    site: { name: 'Kepler', description: t.site.description, logo: '/app/icon.svg' },
  };
}
