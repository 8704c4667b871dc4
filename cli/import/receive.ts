// Copies one file's bytes to the disk, and says whether they are the file that the source means.
import { createHash } from 'node:crypto';
import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { isPdfName } from '../../core/http/file-response.ts';
import { LIMITS } from '../../core/limits.ts';
import type { MovedFile } from '../../core/migration/moved-record.ts';
import { formatSize } from '../../core/text/size.ts';
import { messageOf, UserError } from '../../core/user-error.ts';

export type Checksum = NonNullable<MovedFile['checksum']>;
export type Chunks = AsyncIterable<Uint8Array>;

export interface Expected {
  size?: number;
  checksums: Checksum[];
}

export interface Received {
  size: number;
  sha256: string;
  /** Its first bytes, as Latin-1. */
  head: string;
}

/** Why one file cannot be had. The import goes on without it. */
export class FileFault extends UserError {}

const HEAD_BYTES = 16_384;
const WEB_PAGE =
  /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->)[^])*-->\s*)*<(?:!doctype\s+html|html|head|body|meta|script|title|form|h1|div|p)[\s>]/i;
const IS_A_PAGE = 'A web page, such as a login page, came in its place.';

export function isPdf({ head }: Pick<Received, 'head'>): boolean {
  return head.slice(0, 1024).includes('%PDF-') && !WEB_PAGE.test(head);
}

/** A failure to read is the file's fault. One to write, as on a full disk, ends the import. */
async function* blamingTheFile(open: () => Chunks | Promise<Chunks>): Chunks {
  try {
    yield* await open();
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new FileFault(`It cannot be read: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

/** Undefined for what cannot be read. It writes nothing, and so is quicker than `receive`. */
export async function sha256Of(open: () => Chunks | Promise<Chunks>): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of await open()) hash.update(chunk);
  } catch {
    return undefined;
  }
  return hash.digest('hex');
}

/** Throws a `FileFault` unless size and checksums are as expected. */
export async function receive(
  open: () => Chunks | Promise<Chunks>,
  path: string,
  expected: Expected,
  onBytes: (count: number) => void,
): Promise<Received> {
  const tooLarge = `It is larger than ${formatSize(LIMITS.fileBytes)}.`;
  if ((expected.size ?? 0) > LIMITS.fileBytes) throw new FileFault(tooLarge);
  const algorithms = new Set(['sha256', ...expected.checksums.map(({ algorithm }) => algorithm)]);
  const hashes = [...algorithms].map((name) => [name, createHash(name)] as const);
  const descriptor = openSync(path, 'w');
  let [size, head] = [0, ''];
  const mismatch = (what: string): FileFault =>
    new FileFault(WEB_PAGE.test(head) ? IS_A_PAGE : what);
  try {
    for await (const chunk of blamingTheFile(open)) {
      if (size < HEAD_BYTES)
        head += Buffer.from(chunk.subarray(0, HEAD_BYTES - size)).toString('latin1');
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw new FileFault(tooLarge);
      if (size > (expected.size ?? Infinity))
        throw mismatch(`It has more than the ${expected.size} bytes that the source states.`);
      for (const [, hash] of hashes) hash.update(chunk);
      writeFileSync(descriptor, chunk);
      onBytes(chunk.length);
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  if (size < (expected.size ?? 0))
    throw mismatch(`It has ${size} bytes, and the source states a size of ${expected.size}.`);
  const digests = new Map(hashes.map(([name, hash]) => [name, hash.digest('hex')]));
  for (const { algorithm, hex } of expected.checksums) {
    if (digests.get(algorithm) !== hex.toLowerCase())
      throw mismatch(
        `Its ${algorithm.toUpperCase()} checksum is not the one that the source states.`,
      );
  }
  return { size, head, sha256: digests.get('sha256') ?? '' };
}

/** Throws a `FileFault` for bytes that cannot be this file, and gives a remark on doubtful ones. */
export function judge(
  file: MovedFile,
  received: Received,
  sentAsPage: boolean,
): string | undefined {
  const { name, type = '', origin, checksum, size } = file;
  const isLink = origin.kind === 'link';
  const meansPdf = isPdfName(name) || type === 'application/pdf';
  if (received.size === 0) {
    if (meansPdf || (isLink && size !== 0)) throw new FileFault('It is empty.');
    return 'It is empty.';
  }
  if (isPdf(received)) return undefined;
  const isVouchedFor = checksum !== undefined || size !== undefined;
  const isPage = WEB_PAGE.test(received.head) || (sentAsPage && received.head.includes('</'));
  if (isPage && !checksum && (meansPdf || (isLink && !isVouchedFor))) {
    const meansPage = /\.x?html?$/i.test(name) || type.includes('html');
    if (!meansPage || /type=["']?password/i.test(received.head)) throw new FileFault(IS_A_PAGE);
  }
  if (!meansPdf) return undefined;
  if (isLink && !isVouchedFor) throw new FileFault('What came in its place is not a PDF.');
  return 'It is named as a PDF, and does not begin like one.';
}
