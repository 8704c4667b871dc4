/** As `decodeText`, but it loads the detector and the tables only for what is not plain UTF-8. */
export async function decodeOnDemand(bytes: Uint8Array, declared = ''): Promise<string> {
  if (/^(utf-?8)?$/i.test(declared)) {
    const text = new TextDecoder().decode(bytes);
    // Zeros are a sign of UTF-16, and the replacement character of bytes that are not UTF-8.
    if (!text.includes('\0') && !text.includes('\ufffd')) return text;
  }
  return (await import('./decode.ts')).decodeText(bytes, declared);
}
