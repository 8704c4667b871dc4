// One record has many addresses in DSpace, EPrints or Kepler. Each is reduced to a path that all its
// spellings share. The host is no part of it, since the old name may point here or may be proxied.
import { withUtf8Escapes } from '../../core/http/percent-encoding.ts';

/** A record that an address lies under, with the version and file that it asks for. */
export interface Parent {
  path: string;
  version?: number;
  name?: string;
}

export interface Place {
  /** The most exact first. An address claims that one, and a request may match any. */
  paths: string[];
  /** The nearest first. */
  parents: Parent[];
  /** DSpace's number for a file, which tells apart two of one name. */
  sequence?: number;
}

const UUID = String.raw`([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:/|$)`;
const BITSTREAM_ID = new RegExp(`/bitstreams?/(?:id/)?${UUID}`, 'i');
const ITEM_ID = new RegExp(`/(?:items|entities/[^/]+)/${UUID}`, 'i');
const BITSTREAM = /\/bitstream\/(?:handle\/)?([^/]+\/[^/]+)\/(?:(-?\d+)\/)?(.+)$/;
const HANDLE = /\/handle\/([^/]+\/[^/]+)(?:\/(.+))?$/;
const KEPLER = /^\/records\/([a-z\d]{16})(?:-v([1-9]\d*))?(?:\/([^/]+))?$/;
const MAX_DEPTH = 8;

export function decoded(text: string): string {
  return decodeURIComponent(withUtf8Escapes(text)).normalize();
}

/** A request's target as the router can read it. It would refuse an old link in Latin-1 with 400. */
export function readableTarget({ url = '/' }: { url?: string }): string {
  return url.replace(/^[^?]*/, withUtf8Escapes);
}

function inDSpace(path: string, query: URLSearchParams): Place | undefined {
  const [file, item] = [BITSTREAM_ID, ITEM_ID].map((form) => form.exec(path)?.[1]?.toLowerCase());
  if (file ?? item)
    return { paths: [file ? `/bitstreams/${file}` : `/items/${item}`], parents: [] };
  const [, owner, number = query.get('sequence'), fileName] = BITSTREAM.exec(path) ?? [];
  const [, handle = owner, name = fileName] = (owner ? null : HANDLE.exec(path)) ?? [];
  if (!handle) return undefined;
  const record = `/handle/${handle.toLowerCase()}`;
  if (!name) return { paths: [record], parents: [] };
  const sequence = Number(number) || undefined;
  return { paths: [`${record}/${name}`], parents: [{ path: record, name }], sequence };
}

/** EPrints, Zenodo and many others number their records, and put the files below the number. */
function parentsOf(path: string): Parent[] {
  const [, key, version, name] = KEPLER.exec(path) ?? [];
  if (key) return [{ path: `/records/${key}`, version: Number(version) || undefined, name }];
  const segments = path.split('/');
  const last = /\/files\/([^/]+)\/content$/.exec(path)?.[1] ?? segments.at(-1);
  return segments
    .slice(0, Math.min(MAX_DEPTH, segments.length - 1))
    .flatMap((segment, index) =>
      /^\d+$/.test(segment) ? { path: segments.slice(0, index + 1).join('/'), name: last } : [],
    )
    .toReversed();
}

/** Of a path with its query, as a request has them. */
export function placeOf(target: string): Place {
  const [raw = '', ...search] = target.split('?');
  const query = new URLSearchParams(search.join('?'));
  const segments = raw.replace(/;jsessionid=[^/]*/i, '').split('/');
  const given = `/${segments.filter(Boolean).map(decoded).join('/')}`;
  const known = inDSpace(given, query);
  if (known) return known;
  const path = given
    .replace(/\/id\/eprint(?=\/\d+(\/|$))/, '')
    .replace(/^(?:\/archive)?\/0+(?=\d+(\/|$))/, '/')
    .replace(/^(?:\/api)?\/records?(?=\/\d+(\/|$))/, '/records');
  query.sort();
  const paths = query.size > 0 ? [`${path}?${query.toString()}`, path] : [path];
  return { paths, parents: parentsOf(path) };
}

export function placeOfUrl(address: string): Place {
  const { hostname, pathname, search } = new URL(address);
  const isResolver = /^(hdl\.|www\.)?handle\.net$/.test(hostname);
  return placeOf((isResolver ? '/handle' : '') + pathname + search);
}

/** Of what a reader has pasted into the search box, if that is a handle or an address. */
export function placeOfText(text: string): Place | undefined {
  const bare = text.trim().replace(/^["“<]|["”>]$/g, '');
  const [, handle] = /^(?:hdl:\s*|handle:\s*|info:hdl\/)?(\d[\w.-]*\/[^\s/]+)$/i.exec(bare) ?? [];
  if (handle) return placeOf(`/handle/${handle}`);
  const address = /^[\w-]+(\.[\w-]+)+(:\d+)?\/\S/.test(bare) ? `https://${bare}` : bare;
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? placeOfUrl(address) : undefined;
}
