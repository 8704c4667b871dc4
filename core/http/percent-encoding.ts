function asUtf8(escapes: string): string {
  try {
    decodeURIComponent(escapes);
    return escapes;
  } catch {
    const bytes = escapes.split('%').slice(1);
    return encodeURIComponent(bytes.map((hex) => String.fromCharCode(parseInt(hex, 16))).join(''));
  }
}

/**
 * A path that `decodeURIComponent` takes. Old servers and old links escape names in Latin-1, and leave
 * a percent sign as it is. A path with no such fault stays the same.
 */
export function withUtf8Escapes(path: string): string {
  return path.replace(/(?:%[\da-f]{2})+|%/gi, (found) => (found === '%' ? '%25' : asUtf8(found)));
}
