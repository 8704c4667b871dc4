import { formatTime } from '../time.ts';
import { DOCUMENT_TYPES } from '../vocabulary.ts';
import { type Attributes, element, type Fragment, schemaLocation, xml } from '../xml/markup.ts';
import { OaiError } from './error.ts';
import { list, PAGE_SIZE } from './list.ts';
import { existsIn, formatsOf, requireFormat, writeRecord } from './records.ts';
import type { Endpoint, StampedItem } from './repository.ts';
import { type OaiRequest, parseRequest, PREFIX_SYNTAX, type Verb } from './request.ts';
import { badToken } from './resumption-token.ts';

export const OAI_NAMESPACE = 'http://www.openarchives.org/OAI/2.0/';

type Handler = (request: OaiRequest, endpoint: Endpoint) => Fragment | Promise<Fragment>;

function fields(values: Record<string, string>): Fragment {
  return Object.entries(values).map(([name, value]) => element(name, {}, value));
}

async function requireItem(id: string, { repository }: Endpoint): Promise<StampedItem> {
  const item = await repository.item(id);
  if (!item) throw new OaiError('idDoesNotExist', 'No record has that identifier.');
  return item;
}

function writeFriends(baseUrls: string[]): Fragment {
  const namespace = `${OAI_NAMESPACE}friends/`;
  return element(
    'friends',
    { xmlns: namespace, ...schemaLocation(namespace, `${OAI_NAMESPACE}friends.xsd`) },
    baseUrls.map((url) => element('baseURL', {}, url)),
  );
}

const identify: Handler = async (_request, { repository, baseUrl }) => {
  const { name, adminEmail, earliestDatestamp, friends } = await repository.describe();
  const details = fields({
    repositoryName: name,
    baseURL: baseUrl,
    protocolVersion: '2.0',
    adminEmail,
    earliestDatestamp: formatTime(earliestDatestamp),
    deletedRecord: 'persistent',
    granularity: 'YYYY-MM-DDThh:mm:ssZ',
  });
  return [details, friends && element('description', {}, writeFriends(friends))];
};

const listMetadataFormats: Handler = async ({ arguments: { identifier } }, endpoint) => {
  const item =
    identifier === undefined ? undefined : (await requireItem(identifier, endpoint)).item;
  if (item?.withdrawn) throw new OaiError('noMetadataFormats', 'That record has been withdrawn.');
  const formats = formatsOf(endpoint.repository).filter((each) => !item || existsIn(each, item));
  return formats.map((format) =>
    element(
      'metadataFormat',
      {},
      fields({
        metadataPrefix: format.prefix,
        schema: format.schema(endpoint.baseUrl),
        metadataNamespace: format.namespace,
      }),
    ),
  );
};

const SETS_TOKEN = 'sets:';

const listSets: Handler = async ({ arguments: { resumptionToken } }, endpoint) => {
  const { repository, pageSize = PAGE_SIZE } = endpoint;
  const after = resumptionToken?.slice(SETS_TOKEN.length) ?? '';
  const further = (await repository.sets?.(after, pageSize + 1)) ?? [];
  if (resumptionToken && !(resumptionToken.startsWith(SETS_TOKEN) && further[0])) throw badToken();
  const types = Object.entries(DOCUMENT_TYPES).map(([setSpec, { label }]) => ({
    setSpec,
    setName: label,
  }));
  const sets = [...(resumptionToken ? [] : types), ...further.slice(0, pageSize)];
  const next = further.length > pageSize && SETS_TOKEN + sets.at(-1)?.setSpec;
  return [
    sets.map(({ setSpec, setName }) => element('set', {}, fields({ setSpec, setName }))),
    (next || resumptionToken) && element('resumptionToken', {}, next),
  ];
};

const getRecord: Handler = async ({ arguments: { identifier = '', metadataPrefix } }, endpoint) =>
  writeRecord(
    await requireItem(identifier, endpoint),
    requireFormat(metadataPrefix, endpoint.repository),
    endpoint.baseUrl,
  );

const HANDLERS: Record<Verb, Handler> = {
  Identify: identify,
  ListMetadataFormats: listMetadataFormats,
  ListSets: listSets,
  GetRecord: getRecord,
  ListIdentifiers: list,
  ListRecords: list,
};

/** An opaque or relative URI with nothing that a schema validator could take for a bad authority. */
const PLAIN_URI = /^([a-z][a-z\d+.-]*:(?!\/\/)[\w\-.~!$&'()*+,;=:@/?]+|[\w\-.]+)$/i;

/** The arguments, less any whose value would make the response itself invalid. */
function echo({ verb, arguments: given }: OaiRequest): Attributes {
  return {
    verb,
    ...given,
    identifier: given.identifier?.match(PLAIN_URI)?.[0],
    metadataPrefix: given.metadataPrefix?.match(PREFIX_SYNTAX)?.[0],
  };
}

/** Answers one OAI-PMH request, given as a query string or a form body. */
export async function respond(query: string, endpoint: Endpoint): Promise<string> {
  // Stays empty for badVerb and badArgument, as OAI-PMH 3.2 demands.
  let attributes: Attributes = {};
  let body: Fragment;
  try {
    const request = parseRequest(query);
    attributes = echo(request);
    body = element(request.verb, {}, await HANDLERS[request.verb](request, endpoint));
  } catch (error) {
    if (!(error instanceof OaiError)) throw error;
    body = element('error', { code: error.code }, error.message);
  }
  const root = element(
    'OAI-PMH',
    { xmlns: OAI_NAMESPACE, ...schemaLocation(OAI_NAMESPACE, `${OAI_NAMESPACE}OAI-PMH.xsd`) },
    element('responseDate', {}, formatTime(endpoint.now)),
    element('request', attributes, endpoint.baseUrl),
    body,
  );
  return xml`<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`.text;
}
