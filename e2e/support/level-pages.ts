import { decodeHTML } from 'entities';
import { type Portal, textAt } from './portal.ts';

/** By name, the paths that must take as long in a large catalogue as in a small one. It needs a repository. */
export async function levelPages(server: Portal): Promise<Record<string, string>> {
  const linkOn = async (path: string, link: RegExp) =>
    decodeHTML(link.exec(await textAt(server.url + path))![1]);
  const source = await linkOn('/repositories', /href="\/repositories\/([^"]+)"/);
  const [{ key }] = (await server.search()).hits;
  const list = '/oai?verb=ListRecords&metadataPrefix=oai_dc';
  const admin = ['', '/metrics', '/sources', '/archivelets', '/records', '/review', '/usage'];
  const plain = [
    ['/', '/search', '/years', '/subjects', '/people', '/people?name=m', '/feed'],
    ['/archivelets', '/repositories', '/sitemap.xml', '/sitemap-1.xml'],
    ['/oai?verb=Identify', '/oai?verb=ListSets', list, `${list}&set=local`],
    admin.map((path) => `/admin${path}`),
  ].flat();
  return {
    ...Object.fromEntries(plain.map((path) => [path, path])),
    'a year': await linkOn('/years', /href="(\/years\/\d+)"/),
    'a person': await linkOn('/people', /href="(\/people\/[^"]+)"/),
    'a repository': `/repositories/${source}`,
    'a repository in /admin': `/admin/sources/${source}`,
    'a repository in /oai': `${list}&set=source:${source}`,
    'a record': `/records/${key}`,
    'a citation': `/cite/${key}.txt`,
  };
}
