import { createHash } from 'node:crypto';
import { mkdir, open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ByteRange } from '../../core/http/file-response.ts';
import { DAY, type Seconds } from '../../core/time.ts';
import type { CopyFault } from '../../core/tunnel/receipts.ts';
import type { RelayLink } from '../link/relay-link.ts';
import { hashFile } from './blobs.ts';
import type { Wanted } from './policy.ts';

const ABANDONED: Seconds = 7 * DAY;

/** A failure that trying again at once would not mend. */
export class CopyFailure extends Error {
  readonly fault: CopyFault;

  constructor(fault: CopyFault) {
    super(`The copy failed: ${fault}`);
    this.fault = fault;
  }
}

/** Fetches files from tabs into part files, in a folder for each source, that outlast a restart. */
export class Transfers {
  readonly #root: string;
  readonly #relay: RelayLink;

  constructor(root: string, relay: RelayLink) {
    this.#root = root;
    this.#relay = relay;
  }

  /** The hash of the file that was under way when the source last went offline. */
  async interrupted(source: string): Promise<string | undefined> {
    return (await readdir(join(this.#root, source)).catch(() => []))[0];
  }

  discard(source: string): Promise<void> {
    return rm(join(this.#root, source), { recursive: true, force: true });
  }

  async discardAbandoned(now: Seconds): Promise<void> {
    for (const source of await readdir(this.#root).catch(() => [])) {
      const part = join(this.#root, source, (await this.interrupted(source)) ?? '');
      const stats = await stat(part).catch(() => undefined);
      if (stats && stats.mtimeMs / 1000 < now - ABANDONED) await this.discard(source);
    }
  }

  /** Returns the path of the whole file, flushed to disk and with its hash checked. */
  async fetch(
    file: Wanted,
    signal: AbortSignal,
    onProgress: (received: number) => void,
  ): Promise<string> {
    const { source, sha256 } = file;
    const path = join(this.#root, source, sha256);
    const interrupted = await this.interrupted(source);
    const resumed = interrupted === sha256;
    if (interrupted && !resumed) await this.discard(source);
    await mkdir(join(this.#root, source), { recursive: true });
    const added = await this.#append(path, file, signal, onProgress);
    const hash = added.start === 0 ? added.sha256 : await hashFile(path);
    if (hash === sha256 && added.end === file.size) return path;

    await this.discard(source);
    // The resumed part may be what is damaged, so only a transfer from the start is the tab's fault.
    if (resumed) return this.fetch(file, signal, onProgress);
    throw new CopyFailure('mismatch');
  }

  /** As `fetch`, for several at once. It gives the paths of those that came whole. */
  async fetchSmall(
    source: string,
    files: Wanted[],
    signal: AbortSignal,
  ): Promise<Map<Wanted, string>> {
    await mkdir(join(this.#root, source), { recursive: true });
    const arrived = new Map<Wanted, string>();
    await Promise.allSettled(
      files.map(async (file) => {
        const path = join(this.#root, source, file.sha256);
        // Each request leaves a listener on its signal, so none shares one.
        const { start, end, sha256 } = await this.#append(
          path,
          file,
          AbortSignal.any([signal]),
          () => undefined,
        );
        if (start === 0 && end === file.size && sha256 === file.sha256) arrived.set(file, path);
      }),
    );
    return arrived;
  }

  /** Hashes the bytes that it adds as they pass, which spares reading them back. */
  async #append(
    path: string,
    file: Wanted,
    signal: AbortSignal,
    onProgress: (received: number) => void,
  ): Promise<ByteRange & { sha256: string }> {
    const hash = createHash('sha256');
    const part = await open(path, 'a');
    try {
      const start = (await part.stat()).size;
      let received = start;
      onProgress(received);
      if (received < file.size) {
        for await (const chunk of await this.#rest(file, received, signal)) {
          hash.update(chunk);
          await part.appendFile(chunk);
          onProgress((received += chunk.length));
        }
      }
      await part.sync();
      return { start, end: received, sha256: hash.digest('hex') };
    } finally {
      await part.close();
    }
  }

  async #rest(
    file: Wanted,
    start: number,
    signal: AbortSignal,
  ): Promise<AsyncIterable<Uint8Array>> {
    const { size } = file;
    const response = await this.#relay.file(
      file.source,
      file,
      { start, end: size },
      signal,
      'copy',
    );
    const { status, headers, body } = response;
    if (body && headers.get('content-range') === `bytes ${start}-${size - 1}/${size}`) return body;
    await body?.cancel();
    if (status === 404) throw new CopyFailure('missing');
    if (status === 206 || status === 416) throw new CopyFailure('mismatch');
    throw new Error(`The relay answered ${status}`);
  }
}
