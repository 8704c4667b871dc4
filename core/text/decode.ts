// The detector's model is large, so the app and the server go through `decodeOnDemand`.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';

/**
 * The encodings that the detector may choose from, with their labels in the Encoding Standard. Given
 * all that it knows, it takes short Chinese text for Korean.
 */
const LABELS: Readonly<Record<string, string>> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
  cp1251: 'windows-1251',
  gb18030: 'gb18030',
  cp932: 'shift_jis',
};

function detect(bytes: Uint8Array): string | undefined {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: Object.keys(LABELS),
    compatNames: false,
    // By default it would not see an accent that comes late in a large file.
    maxBytes: bytes.length + 1,
  });
  return LABELS[encoding ?? ''];
}

/**
 * A byte order mark counts first, then the charset that the sender declared, then what the bytes
 * look like. Node's own decoder would drop ’, œ and Š from Windows-1252.
 */
export function decodeText(bytes: Uint8Array, declared = ''): string {
  return legacyHookDecode(bytes, normalizeEncoding(declared) ?? detect(bytes));
}

/**
 * The line of the first bad byte, if the bytes are mostly UTF-8 and `text` was read from them as
 * something else. One such byte makes the detector rule UTF-8 out.
 */
export function lineThatSpoilsUtf8(bytes: Uint8Array, text: string): number | undefined {
  const asUtf8 = new TextDecoder().decode(bytes);
  if (asUtf8 === text) return undefined;
  const bad = asUtf8.length - asUtf8.replaceAll('\ufffd', '').length;
  const good = asUtf8.replace(/[\p{ASCII}\ufffd]+/gu, '').length;
  // A few characters of GB18030 can pass for mostly UTF-8, but its bad bytes never stand alone.
  const margin = /\ufffd\P{ASCII}|\P{ASCII}\ufffd/u.test(asUtf8) ? 4 : 1;
  if (bad === 0 || good <= bad * margin) return undefined;
  return asUtf8.slice(0, asUtf8.indexOf('\ufffd')).split(/\r\n?|\n/).length;
}
