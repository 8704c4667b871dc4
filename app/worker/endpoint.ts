import {
  type HeaderMap,
  OAI_HEADERS,
  planFileResponse,
  TEXT_HEADERS,
} from '../../core/http/file-response.ts';
import { PAGE_SIZE } from '../../core/archivelet/endpoint.ts';
import type { Membership } from '../../core/archivelet/tables.ts';
import { respond } from '../../core/oai/provider.ts';
import { type Disclosure, relayed } from '../../core/oai/relayed.ts';
import type { Endpoint } from '../../core/oai/repository.ts';
import type { Database } from '../store/database.ts';
import { publishedFile, repositoryOf } from '../store/repository.ts';
import { BASE_URL, COMMUNITY, DISCLOSURE, FOR_ARC, MARKER, RELAY_TIME } from './headers.ts';
import type { ReadAhead } from './read-ahead.ts';

const OAI_PATH = '/app/oai';
const FILE_PATH = /^\/app\/(files|own)\/([0-9a-f]{64})\/([^/]+)$/;

interface Served {
  database: Database;
  membership: Membership;
}

export function isEndpointPath(path: string): boolean {
  return path === OAI_PATH || FILE_PATH.test(path);
}

function reply(status: number, headers: HeaderMap, body: BodyInit | null): Response {
  return new Response(body, { status, headers: { ...headers, [MARKER]: '1' } });
}

/** The membership that the request came under. The author's own requests are for this origin's. */
async function membershipFor(
  { headers }: Request,
  database: Database,
): Promise<Membership | undefined> {
  const id = headers.get(COMMUNITY);
  if (id !== null) return database.get('memberships', id);
  const joined = (await database.getAll('memberships')).filter(({ left }) => !left);
  return joined.find(({ origin }) => origin === location.origin) ?? joined[0];
}

async function endpointFor(
  { headers }: Request,
  { database, membership }: Served,
  readAhead: ReadAhead,
): Promise<Pick<Endpoint, 'repository' | 'now'>> {
  const stored = repositoryOf(database, membership);
  const { state, clock = 0 } = (await database.get('endpoints', membership.id)) ?? {};
  const now = headers.get(RELAY_TIME);
  // A local request knows no time that can be trusted, so it is given the clock as it stands.
  if (!now) return { repository: stored, now: clock };
  const disclosure = JSON.parse(decodeURIComponent(headers.get(DISCLOSURE) ?? '')) as Disclosure;
  const ahead = readAhead.over(stored, `${membership.id} ${state}`);
  return { repository: relayed(ahead, disclosure), now: Number(now) };
}

async function answerOai(
  request: Request,
  url: URL,
  served: Served,
  readAhead: ReadAhead,
): Promise<Response> {
  const query = request.method === 'POST' ? await request.text() : url.search;
  const baseUrl = request.headers.get(BASE_URL) ?? url.origin + OAI_PATH;
  const { repository, now } = await endpointFor(request, served, readAhead);
  const text = await respond(query, { repository, baseUrl, now, pageSize: PAGE_SIZE });
  const body = new TextEncoder().encode(text);
  return reply(200, { ...OAI_HEADERS, 'content-length': String(body.length) }, body);
}

async function answerFile(
  request: Request,
  url: URL,
  { database, membership }: Served,
): Promise<Response> {
  const [, area, sha256 = '', segment = ''] = FILE_PATH.exec(url.pathname) ?? [];
  const name = decodeURIComponent(segment);
  const forArc = request.headers.has(FOR_ARC);
  const bytes = await (area === 'own'
    ? database.get('files', sha256)
    : publishedFile(database, membership.id, { sha256, name, forArc }));
  if (!bytes) return reply(404, TEXT_HEADERS, 'There is no such file here.\n');
  const { status, headers, body } = planFileResponse(
    { method: request.method, header: (header) => request.headers.get(header) ?? undefined },
    { name, sha256, size: bytes.size },
  );
  return reply(status, headers, body ? bytes.slice(body.start, body.end) : null);
}

/** Answers a request for a path that `isEndpointPath` accepts. */
export async function answer(
  request: Request,
  opening: Promise<Database | undefined>,
  readAhead: ReadAhead,
): Promise<Response> {
  const url = new URL(request.url);
  try {
    const database = await opening;
    const membership = database && (await membershipFor(request, database));
    if (!database || !membership) {
      return reply(503, TEXT_HEADERS, 'This browser has no archivelet.\n');
    }
    return await (url.pathname === OAI_PATH
      ? answerOai(request, url, { database, membership }, readAhead)
      : answerFile(request, url, { database, membership }));
  } catch (error) {
    return reply(500, TEXT_HEADERS, `${String(error)}\n`);
  }
}
