// What the formats have in common when they list files.
import { isWebUrl } from '../identifiers.ts';
import { oneLine } from '../normalise/text.ts';
import { withUtf8Escapes } from '../http/percent-encoding.ts';
import type { MovedFile } from './moved-record.ts';

const HEX_LENGTHS = { md5: 32, sha1: 40, sha256: 64, sha512: 128 } as const;

/** What DSpace and EPrints call the files that they make themselves. */
const DERIVED_NAME =
  /\.(pdf|docx?|pptx?|xlsx?|odt|rtf|html?|txt|csv)\.(txt|jpe?g|png)$|\.(jpe?g|png|gif|tiff?)\.(preview\.)?jpg$|^(license(\.txt|_(rdf|text|url))|indexcodes\.txt|(lightbox|preview|medium|small)\.(jpg|png))$/i;

/** Only for a format that does not say what a file is for. */
export function isDerivedName(name: string): boolean {
  return DERIVED_NAME.test(name);
}

interface Details {
  type?: string;
  size?: string | number;
  algorithm?: string;
  digest?: string;
}

/** Those of a file's details that are valid. */
export function detailsOf({
  type = '',
  size = '',
  algorithm = '',
  digest = '',
}: Details): Pick<MovedFile, 'type' | 'size' | 'checksum'> {
  const mediaType = /^[\w.+-]+\/[\w.+-]+/.exec(type.trim())?.[0];
  const hex = digest.trim().toLowerCase();
  const name = (algorithm.toLowerCase().replace(/\W/g, '') || 'md5') as keyof typeof HEX_LENGTHS;
  const isDigest = /^[\da-f]+$/.test(hex) && hex.length === HEX_LENGTHS[name];
  return {
    ...(mediaType && { type: mediaType }),
    ...(/^\d+$/.test(String(size).trim()) && { size: Number(size) }),
    ...(isDigest && { checksum: { algorithm: name, hex } }),
  };
}

/** An address as XML gives it, with white space around it or within it. Empty if it is none. */
export function linkIn(text = ''): string {
  const url = text.trim().replaceAll(' ', '%20');
  return isWebUrl(url) ? url : '';
}

function nameInLink(url: string): string {
  const [path = ''] = url.split(/[?#]/, 1);
  const parts = path.replace(/\/(content|download)?$/, '').split('/');
  return decodeURIComponent(withUtf8Escapes(parts.at(-1) ?? ''));
}

/** A link that is not http or https is kept, so that whoever imports can say why it is not followed. */
export function linkedFile(written: string, name = ''): MovedFile {
  const url = linkIn(written);
  return {
    name: oneLine(name) || nameInLink(written.trim()),
    origin: { kind: 'link', url: url || written.trim() },
    formerAddresses: url ? [url] : [],
  };
}

export function mainFirst<T>(files: T[], isMain: (file: T) => boolean): T[] {
  return files.toSorted((a, b) => Number(isMain(b)) - Number(isMain(a)));
}
