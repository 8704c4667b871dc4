// What a server answers, in a form that compares between releases and between ports.
import { Administrator } from '../support/administrator.ts';
import { sha256Of } from '../support/papers.ts';
import { statusOf, textAt } from '../support/portal.ts';

interface Server {
  url: string;
  data: string;
}

/** Every record that the server was ever offered, by its first title. */
export type Papers = Record<string, { key: string; files: Record<string, string> }>;

/** Stands for the server's address in everything that is recorded. */
export const ORIGIN = 'http://kepler.example';

const QUERIES = [
  ['', 'tides', 'amphidromic', 'Lighthouse', 'quillwort', '潮汐', 'Lovelace', 'glaciers'],
  ['mistaken', 'hasty', 'borrowed', 'comets', 'corrected', 'perpetual', 'watches', 'pirated'],
].flat();
const ADMIN_LISTS = ['review', 'review?show=rejected', 'review?show=invalid', 'takedowns'];

/** What `/oai` says besides all that 0.1.0 said. Tests of the formats cover these. */
const OAI_ADDITIONS = new RegExp(
  [
    '<setSpec>openaire</setSpec>',
    '<dc:type>info:eu-repo/semantics/other</dc:type>(?=<dc:type>[A-Z])',
    ' nameType="\\w+"',
    '<(givenName|familyName|relatedItems)>.*?</\\1>',
    '<description descriptionType="Other">[^<]*</description>',
  ].join('|'),
  'g',
);

async function each<T>(names: string[], answer: (name: string) => Promise<T>) {
  const answers: Record<string, T> = {};
  for (const name of names) answers[name] = await answer(name);
  return answers;
}

function matches(text: string, pattern: RegExp) {
  return [...text.matchAll(pattern)].map(([whole, part = whole]) => part);
}

function keysOf(papers: Papers) {
  return Object.values(papers).flatMap(({ key }) => [key, `${key}-v1`, `${key}-v2`]);
}

/** It reads no file, so it counts no read and changes nothing. */
export async function describedBy(server: Server, papers: Papers) {
  const admin = await Administrator.signIn(server);
  const text = async (path: string) =>
    (await textAt(server.url + path)).replaceAll(server.url, ORIGIN);
  const json = async (path: string) => JSON.parse(await text(path));
  const status = (path: string) => statusOf(server.url + path);
  const listed: string[] = [];
  const statuses = await each(keysOf(papers), async (key) => {
    const [page, api] = [await status(`/records/${key}`), await status(`/api/records/${key}`)];
    if (api === 200) listed.push(key);
    return `page ${page}, api ${api}`;
  });
  return {
    statuses,
    records: await each(listed, (key) => json(`/api/records/${key}`)),
    citations: await each(listed, (key) => text(`/cite/${key}.bib`)),
    searches: await each(QUERIES, async (query) => {
      const { hits } = await json(`/api/search?size=100&q=${encodeURIComponent(query)}`);
      return hits.map(({ key }) => key).toSorted() as string[];
    }),
    oai: await each(['oai_dc', 'datacite'], async (prefix) =>
      matches(
        (await text(`/oai?verb=ListRecords&metadataPrefix=${prefix}`)).replace(OAI_ADDITIONS, ''),
        /<record>.*?<\/record>/gs,
      ),
    ),
    archivelets: (await json('/relay/archivelets')).archivelets,
    adminLists: await each(ADMIN_LISTS, async (list) => {
      const { html } = await admin.open(`/${list}`);
      return matches(html, /href="\/admin\/records\/(\w+)"/g).toSorted();
    }),
  };
}

/** For each address that a file has ever had: the SHA-256 of what it serves, or else its status. */
async function filesServedBy(server: Server, papers: Papers) {
  const { cookie } = await Administrator.signIn(server);
  const paths = Object.values(papers).flatMap(({ key, files }) =>
    Object.entries(files).flatMap(([name, sha256]) => [
      `/records/${key}/${encodeURIComponent(name)}`,
      `/records/${key}-v1/${encodeURIComponent(name)}`,
      `/admin/records/${key}/files/${sha256}/${encodeURIComponent(name)}`,
    ]),
  );
  return each(paths, async (path) => {
    const headers = path.startsWith('/admin') ? { cookie } : undefined;
    const response = await fetch(server.url + path, { headers });
    const bytes = new Uint8Array(await response.arrayBuffer());
    return response.ok ? sha256Of(bytes) : response.status;
  });
}

export async function answersOf(server: Server, papers: Papers) {
  return { ...(await describedBy(server, papers)), files: await filesServedBy(server, papers) };
}

export type Answers = Awaited<ReturnType<typeof answersOf>>;
