import { create as contentDisposition } from 'content-disposition';
import parseRange from 'range-parser';
import type { FileEntry } from '../record.ts';

export type HeaderMap = Record<string, string>;
export type ServedFile = Pick<FileEntry, 'name' | 'size' | 'sha256'>;

/** Bytes from `start` up to, but not including, `end`. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface FileResponse {
  status: 200 | 206 | 304 | 416;
  headers: HeaderMap;
  /** The bytes to send, if any. */
  body?: ByteRange;
}

const INERT: HeaderMap = {
  'x-content-type-options': 'nosniff',
  'content-security-policy': 'sandbox',
};

export const OAI_HEADERS: HeaderMap = {
  ...INERT,
  'content-type': 'text/xml; charset=utf-8',
  'cache-control': 'no-store',
};

export const TEXT_HEADERS: HeaderMap = {
  ...OAI_HEADERS,
  'content-type': 'text/plain; charset=utf-8',
};

export function isPdfName(name: string): boolean {
  return /\.pdf$/i.test(name);
}

/**
 * The one rule for a publisher's file. This origin also holds every author's key and papers, so
 * nothing here may run as a page, a script or a service worker, whatever the tab says it is.
 * PDFs go without the sandbox because browsers refuse to start their viewers inside one.
 */
export function fileHeaders(name: string): HeaderMap {
  return isPdfName(name)
    ? {
        'x-content-type-options': 'nosniff',
        'content-type': 'application/pdf',
        'content-disposition': contentDisposition(name, { type: 'inline' }),
      }
    : {
        ...INERT,
        'content-type': 'application/octet-stream',
        'content-disposition': contentDisposition(name, { type: 'attachment' }),
      };
}

export interface FileRequest {
  method: string;
  header: (name: 'range' | 'if-range' | 'if-none-match') => string | undefined;
}

/** Decides status, headers and byte range for the relay, Arc and the service worker alike. */
export function planFileResponse(request: FileRequest, file: ServedFile): FileResponse {
  const etag = `"${file.sha256}"`;
  // Caches must ask again each time, or a withdrawn file would live on in them.
  const headers = {
    ...fileHeaders(file.name),
    etag,
    'accept-ranges': 'bytes',
    'cache-control': 'no-cache',
  };
  const known = request.header('if-none-match');
  if (known === '*' || known?.includes(etag)) return { status: 304, headers };

  const part = requestedPart(request, etag, file.size);
  if (part === 'unsatisfiable') {
    return { status: 416, headers: { ...TEXT_HEADERS, 'content-range': `bytes */${file.size}` } };
  }
  const { start, end } = part ?? { start: 0, end: file.size };
  return {
    status: part ? 206 : 200,
    headers: {
      ...headers,
      'content-length': String(end - start),
      ...(part && { 'content-range': `bytes ${start}-${end - 1}/${file.size}` }),
    },
    ...(request.method !== 'HEAD' && { body: { start, end } }),
  };
}

/** A Range that is malformed, outdated or in several parts is ignored, as RFC 9110 allows. */
function requestedPart(
  request: FileRequest,
  etag: string,
  size: number,
): ByteRange | 'unsatisfiable' | undefined {
  const range = request.header('range');
  if (!range || !/^bytes=(\d+-\d*|-\d+)$/.test(range)) return undefined;
  if ((request.header('if-range') ?? etag) !== etag) return undefined;
  // range-parser refuses a suffix longer than the file, which the RFC defines as the whole file.
  if (Number(range.slice('bytes='.length)) <= -size && size > 0) return { start: 0, end: size };
  const parts = parseRange(size, range);
  const part = typeof parts === 'number' ? undefined : parts[0];
  return part ? { start: part.start, end: part.end + 1 } : 'unsatisfiable';
}
