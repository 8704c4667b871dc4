import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { formatTime, systemClock } from '../../core/time.ts';
import { xml } from '../../core/xml/markup.ts';

export interface ServedRecord {
  identifier: string;
  datestamp: string;
  /** The elements inside `oai_dc:dc`, as XML. Null for a deleted record. */
  dc: string | null;
  set?: string;
}

type Query = Record<string, string>;

export function dcOf(fields: Record<string, string | string[]>) {
  return Object.entries(fields)
    .flatMap(([name, values]) =>
      [values].flat().map((value) => value && xml`<dc:${name}>${value}</dc:${name}>`.text),
    )
    .join('');
}

function header({ identifier, datestamp, dc, set }: ServedRecord) {
  const status = dc === null ? ' status="deleted"' : '';
  return `<header${status}><identifier>${identifier}</identifier><datestamp>${datestamp}</datestamp>${set ? `<setSpec>${set}</setSpec>` : ''}</header>`;
}

export function recordXml(record: ServedRecord) {
  if (record.dc === null) return `<record>${header(record)}</record>`;
  return `<record>${header(record)}<metadata><oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">${record.dc}</oai_dc:dc></metadata></record>`;
}

/** An ordinary repository on loopback. It shares no code with our provider, and pages by offset. */
export class RepositoryServer {
  url = '';
  records: ServedRecord[] = [];
  pageSize = 2;
  granularity = 'YYYY-MM-DDThh:mm:ssZ';
  deletedRecord = 'persistent';
  now = () => formatTime(systemClock());
  readonly requests: { query: Query; headers: IncomingHttpHeaders }[] = [];
  /** Returns a body to send in place of the honest one, or a response that it has dealt with. */
  intercept: (query: Query, response: ServerResponse) => string | Buffer | ServerResponse | false =
    () => false;
  readonly #server = createServer((request, response) => {
    const query = Object.fromEntries(new URL(request.url!, this.url).searchParams);
    this.requests.push({ query, headers: request.headers });
    response.setHeader('content-type', 'text/xml');
    const body = this.intercept(query, response) || this.honest(query);
    if (body !== response) response.end(body);
  });

  static async start() {
    const repository = new this();
    await once(repository.#server.listen(0, '127.0.0.1'), 'listening');
    repository.url = `http://127.0.0.1:${(repository.#server.address() as AddressInfo).port}/oai`;
    return repository;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** Adds or replaces a record, whose identifier is `oai:test:NAME`. */
  put(name: string, fields: Parameters<typeof dcOf>[0] | null = { title: name }, more = {}) {
    const identifier = `oai:test:${name}`;
    this.drop(name);
    this.records.push({ identifier, datestamp: this.now(), dc: fields && dcOf(fields), ...more });
  }

  drop(name: string) {
    this.records = this.records.filter(({ identifier }) => identifier !== `oai:test:${name}`);
  }

  asked(verb: string) {
    return this.requests.map(({ query }) => query).filter((query) => query.verb === verb);
  }

  envelope(inner: string) {
    return `<?xml version="1.0" encoding="UTF-8"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>${this.now()}</responseDate><request>${this.url}</request>${inner}</OAI-PMH>`;
  }

  error(code: string) {
    return this.envelope(`<error code="${code}">No</error>`);
  }

  honest({ verb, resumptionToken, identifier, ...given }: Query) {
    const answer = (inner: string) => this.envelope(`<${verb}>${inner}</${verb}>`);
    if (verb === 'Identify') {
      return answer(
        `<repositoryName>Repository ${new URL(this.url).port}</repositoryName><baseURL>${this.url}</baseURL><protocolVersion>2.0</protocolVersion><adminEmail>a@example.org</adminEmail><earliestDatestamp>2000-01-01</earliestDatestamp><deletedRecord>${this.deletedRecord}</deletedRecord><granularity>${this.granularity}</granularity>`,
      );
    }
    if (verb === 'GetRecord') {
      const record = this.records.find((each) => each.identifier === identifier);
      return record ? answer(recordXml(record)) : this.error('idDoesNotExist');
    }
    const [at, from, set] = resumptionToken?.split('/') ?? [0, given.from ?? '', given.set ?? ''];
    if (from.length > this.granularity.length) return this.error('badArgument');
    const matching =
      from || set
        ? this.records.filter((each) => each.datestamp >= from && (!set || each.set === set))
        : this.records;
    if (matching.length === 0) return this.error('noRecordsMatch');
    const end = Number(at) + this.pageSize;
    const page = matching.slice(Number(at), end).map(verb === 'ListRecords' ? recordXml : header);
    const token = end < matching.length ? `${end}/${from}/${set}` : '';
    return answer(
      `${page.join('')}<resumptionToken completeListSize="${matching.length}">${token}</resumptionToken>`,
    );
  }
}
