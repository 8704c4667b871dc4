import { execFile } from 'node:child_process';
import { join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import { EXTRACTOR_VERSION, fullTextOf } from '../../core/pdf/full-text.ts';
import { withoutIllegalCharacters } from '../../core/xml/markup.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Database } from '../catalogue/database.ts';
import { WorkQueue } from '../background/work-queue.ts';
import type { Cache } from './cache.ts';
import { type Copies, MAX_TEXT_CHARACTERS } from './copies.ts';

const MAX_PDF_BYTES = 150 * 1024 ** 2;
/** The queue's key for the next text that an earlier extractor read. */
const OUTDATED = 'outdated';

export interface TextLimits {
  memory: number;
  ms: number;
}

export interface Extracted {
  text: string;
  /** False if the worker failed or was stopped. */
  finished: boolean;
}

/** Whatever text the worker gave before it finished, failed or was stopped at a limit. */
export function extractText(
  worker: string,
  path: string,
  signal: AbortSignal,
  { memory, ms }: TextLimits = { memory: 512 * 1024 ** 2, ms: 60_000 },
): Promise<Extracted> {
  const args = [worker, path, ...[MAX_TEXT_CHARACTERS, memory, ms].map(String)];
  const options = { signal, maxBuffer: 4 * MAX_TEXT_CHARACTERS, env: {} };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, options, (error, pages) => {
      // Failing to start the worker, or shutting down, says nothing about the PDF.
      if (signal.aborted || error?.syscall || error?.signal === 'SIGINT') return reject(error);
      const text = fullTextOf(withoutIllegalCharacters(pages)).slice(0, MAX_TEXT_CHARACTERS);
      resolve({ text, finished: !error });
    });
  });
}

export interface TextDeps {
  database: Database;
  catalogue: Catalogue;
  cache: Cache;
  copies: Copies;
  distDir: string;
  log: FastifyBaseLogger;
}

/** Reads the text of each cached PDF for the search indexes, once for each version of the extractor. */
export class Texts {
  readonly #deps: TextDeps;
  readonly #queue: WorkQueue;
  /** The hash that the round of outdated texts has come to. */
  #renewedUpTo = '';

  constructor(deps: TextDeps) {
    this.#deps = deps;
    this.#queue = new WorkQueue(
      { atOnce: 1 },
      (key, closing) => (key === OUTDATED ? this.#renewNext(closing) : this.#extract(key, closing)),
      (sha256, error) => deps.log.error({ sha256, err: error }, 'Text extraction failed'),
    );
  }

  /**
   * Queues the cached PDFs that have not been read: all, those of one source, or just one.
   * Asking for all also starts a round of the outdated texts.
   */
  request(source?: string, only?: string): void {
    const unread = this.#deps.copies.unreadPdfs(MAX_PDF_BYTES, source, only);
    for (const sha256 of unread) this.#queue.request(sha256);
    if (source === undefined) this.#queue.request(OUTDATED);
  }

  close(): Promise<void> {
    return this.#queue.close();
  }

  /** Takes one text and joins the queue again, so that a new PDF never waits for all the old ones. */
  async #renewNext(closing: AbortSignal): Promise<void> {
    const sha256 = this.#deps.copies.nextOutdatedText(this.#renewedUpTo);
    this.#renewedUpTo = sha256 ?? '';
    if (sha256 === undefined) return;
    await this.#extract(sha256, closing);
    this.#queue.request(OUTDATED);
  }

  async #extract(sha256: string, closing: AbortSignal): Promise<void> {
    const { database, catalogue, cache, copies, distDir } = this.#deps;
    if (copies.hasText(sha256, EXTRACTOR_VERSION)) return;
    const path = await cache.use(sha256);
    if (!path) return;
    const worker = join(distDir, 'server/text-worker.js');
    const { text, finished } = await extractText(worker, path, closing);
    database.transaction(() => {
      const holders = copies.holders(sha256);
      if (holders.length === 0) return;
      const old = copies.text(sha256);
      // A reading that was cut short must not take away what readers could already find.
      copies.setText(sha256, !finished && old && old.length > text.length ? old : text);
      if (text !== old) for (const source of holders) catalogue.reindex(source, sha256, 'text');
    });
  }
}
