import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ThreadPool } from '../background/thread-pool.ts';
import { archiveletPage, headerPage, repositoryPage } from './pages.ts';

const READERS = { archiveletPage, headerPage, repositoryPage };
type Readers = typeof READERS;

/** A page up to this size takes a millisecond or two, and never waits behind a large one. */
const INLINE_BYTES = 24 * 1024;

/** Reads pages without stalling the thread that serves readers and tabs. */
export class PageReader {
  readonly #outside: ThreadPool;
  /** Apart, so that no outside repository's page can hold up an author's Publish. */
  readonly #authors: ThreadPool;

  /** `eager` starts a thread at once, for a caller that is about to need it. */
  constructor(distDir: string, { eager = false } = {}) {
    const options = {
      filename: join(distDir, 'server/page-worker.js'),
      minThreads: 0,
      maxThreads: availableParallelism() > 2 ? 2 : 1,
      // So that a thread has pages to go on with while the main thread is storing.
      concurrentTasksPerWorker: 32,
      idleTimeout: 10_000,
      resourceLimits: { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 96 },
    };
    this.#outside = new ThreadPool({ ...options, minThreads: Number(eager) });
    this.#authors = new ThreadPool(options);
  }

  async read<Name extends keyof Readers>(
    name: Name,
    input: Parameters<Readers[Name]>[0],
  ): Promise<Awaited<ReturnType<Readers[Name]>>> {
    const inline = READERS[name] as (given: typeof input) => Promise<unknown>;
    const pool = name === 'archiveletPage' ? this.#authors : this.#outside;
    const page = input.bytes.length <= INLINE_BYTES ? inline(input) : pool.run(name, input);
    return (await page) as Awaited<ReturnType<Readers[Name]>>;
  }

  async close(): Promise<void> {
    await Promise.all([this.#outside.close(), this.#authors.close()]);
  }
}
