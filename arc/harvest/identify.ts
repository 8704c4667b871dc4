import { isWebUrl } from '../../core/identifiers.ts';
import { tidyLine } from '../../core/metadata/tidy.ts';
import type { Seconds } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import { asUri } from '../catalogue/works.ts';
import { HarvestError } from './harvest-error.ts';
import type { OaiClient, ReadPage } from './oai-client.ts';

const PROTOCOL_ARGUMENTS = [
  'verb',
  'metadataPrefix',
  'from',
  'until',
  'set',
  'identifier',
  'resumptionToken',
];

export interface Identification {
  name: string;
  baseUrl: string;
  seconds: boolean;
  reportsDeletions: boolean;
  /** By the repository's clock. Not a number if it gives none. */
  now: Seconds;
}

/** A base URL from what people paste, which often is a whole request. */
export function baseUrlFrom(text: string): string {
  if (!isWebUrl(text.trim())) {
    throw new UserError(
      `"${text}" is not a web address. Give one such as https://example.org/oai.`,
    );
  }
  const url = new URL(text.trim());
  if (url.username || url.password) {
    throw new UserError('The address must not hold a password, since provenance makes it public.');
  }
  for (const name of PROTOCOL_ARGUMENTS) url.searchParams.delete(name);
  url.hash = '';
  return url.href;
}

/** Whatever a repository does not say about itself gets the answer that is safe for a harvester. */
export async function identify(
  url: string,
  client: OaiClient,
  read: ReadPage<unknown>,
  isNew: boolean,
): Promise<Identification> {
  try {
    const { identify: said, responseDate } = await client.ask(
      { verb: 'Identify' },
      read,
      isNew ? 0 : undefined,
    );
    return {
      name: tidyLine(said.repositoryName ?? '').slice(0, 200) || new URL(url).host,
      baseUrl: asUri(isWebUrl(said.baseURL ?? '') ? (said.baseURL ?? url) : url),
      seconds: said.granularity?.includes('T') ?? false,
      reportsDeletions: said.deletedRecord === 'persistent',
      now: Date.parse(responseDate) / 1000,
    };
  } catch (error) {
    if (!isNew || !(error instanceof HarvestError) || error.details.retryAfter) throw error;
    throw new HarvestError(
      `${url} does not answer as an OAI-PMH endpoint. ${error.message} A base URL often ends in /oai, /oai/request or /cgi/oai2, and shows XML when ?verb=Identify is added.`,
    );
  }
}
