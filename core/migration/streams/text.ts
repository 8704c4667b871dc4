// A file of any size as pieces of text, unpacked if it is gzipped.
import { messageOf } from '../../user-error.ts';
import { type Bytes, chunksOf, gunzipped } from './gunzip.ts';

const PIECE_BYTES = 2 ** 19;

/** The bytes could not be read or unpacked. */
export class DamagedFile extends Error {}

async function* unpacked(stream: ReadableStream<Uint8Array>): AsyncGenerator<Bytes> {
  const rest = chunksOf(stream);
  const { value: first } = await rest.next();
  if (!first) return;
  async function* all(start: Bytes): AsyncGenerator<Bytes> {
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  yield* first[0] === 0x1f && first[1] === 0x8b ? gunzipped(all(first)) : all(first);
}

function joined(chunks: Bytes[], size: number): Bytes {
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

/** Pieces that end between two characters: no multi-byte encoding uses the bytes below 0x30. */
async function* piecesOf(chunks: AsyncIterable<Bytes>, least: number): AsyncGenerator<Bytes> {
  let [held, size]: [Bytes[], number] = [[], 0];
  try {
    for await (const chunk of chunks) {
      held.push(chunk);
      if ((size += chunk.length) < least) continue;
      const bytes = joined(held, size);
      const end = bytes.findLastIndex((byte) => byte < 0x30) + 1 || size;
      [held, size] = [[bytes.subarray(end)], size - end];
      yield bytes.subarray(0, end);
    }
  } catch (error) {
    // What came before the damage still holds whole records.
    if (size > 0) yield joined(held, size);
    throw new DamagedFile(messageOf(error));
  }
  if (size > 0) yield joined(held, size);
}

/** One bad byte in UTF-8 costs one character, which then shows, and does not garble the others. */
async function decodePiece(bytes: Bytes, declared: string): Promise<string> {
  const asUtf8 = new TextDecoder().decode(bytes);
  if (!declared && !asUtf8.includes('\ufffd')) return asUtf8;
  const { decodeText, lineThatSpoilsUtf8 } = await import('../../text/decode.ts');
  const text = decodeText(bytes, declared);
  return declared || lineThatSpoilsUtf8(bytes, text) === undefined ? text : asUtf8;
}

function utf16Of([first, second]: Bytes): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : undefined;
}

/** Every line ends in a line feed alone. What is plainly no text gives nothing. */
export async function* textsOf(
  stream: ReadableStream<Uint8Array>,
  pieceBytes = PIECE_BYTES,
): AsyncGenerator<string> {
  let decode: ((bytes: Bytes) => string | Promise<string>) | undefined;
  let afterReturn = false;
  for await (const piece of piecesOf(unpacked(stream), pieceBytes)) {
    if (!decode) {
      const prolog = String.fromCharCode(...piece.subarray(0, 100));
      // No text has three zeros in a row, and detecting the encoding of other bytes is slow.
      if (prolog.startsWith('%PDF') || prolog.includes('\0\0\0')) return;
      // A claim of Unicode tells nothing: it is the default, and stays when a file is saved anew.
      const declared = /^<\?xml[^>]+encoding=["'](?!utf)([\w-]+)/i.exec(prolog)?.[1] ?? '';
      const wide = utf16Of(piece) && new TextDecoder(utf16Of(piece));
      decode = (bytes) =>
        wide ? wide.decode(bytes, { stream: true }) : decodePiece(bytes, declared);
    }
    const text: string = await decode(piece);
    const fresh = afterReturn && text.startsWith('\n') ? text.slice(1) : text;
    afterReturn = text.endsWith('\r');
    yield fresh.replace(/\r\n?/g, '\n').replaceAll('\ufeff', '');
  }
}

/** Undefined if there are more characters than `most`. */
export async function wholeText(
  stream: ReadableStream<Uint8Array>,
  most: number,
): Promise<string | undefined> {
  let whole = '';
  for await (const text of textsOf(stream)) if ((whole += text).length > most) return undefined;
  return whole;
}
