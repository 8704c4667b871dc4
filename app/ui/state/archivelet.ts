import type { Store } from '../../../core/archivelet/store.ts';
import type { Link } from '../../link/link.ts';
import type { WorkerControl } from '../../link/worker-control.ts';
import { Intake } from './intake/intake.ts';
import { Autosave } from './autosave.ts';
import type { Installation } from './installation.ts';
import type { Language } from './language.ts';
import { Navigation } from './navigation.ts';
import { Notices } from './notices.ts';

/**
 * Everything that the views read and act on. Fires `change` whenever any of it changes, and
 * `public-write` the moment that the author changes something that readers will see.
 */
export class Archivelet extends EventTarget {
  readonly store: Store;
  readonly link: Link;
  readonly worker: WorkerControl;
  readonly installation: Installation;
  readonly language: Language;
  readonly navigation = new Navigation();
  readonly notices = new Notices();
  readonly autosave: Autosave;
  readonly intake: Intake;
  readonly #writes = new Set<Promise<boolean>>();
  #publicWrites = 0;
  #otherAddress: string | undefined;

  constructor(
    store: Store,
    link: Link,
    worker: WorkerControl,
    { installation, language }: Pick<Archivelet, 'installation' | 'language'>,
  ) {
    super();
    this.store = store;
    this.link = link;
    this.worker = worker;
    this.installation = installation;
    this.language = language;
    this.autosave = new Autosave(store);
    this.intake = new Intake(this);
    for (const part of [store, link, this.navigation, this.notices, this.autosave, this.intake]) {
      part.addEventListener('change', () => this.#changed());
    }
    installation.addEventListener('change', () => this.#changed());
    worker.addEventListener('update', () => this.#changed());
    this.navigation.addEventListener('change', () => this.notices.keepFailures());
  }

  /** The community's origin, if this page was opened under another. */
  get otherAddress(): string | undefined {
    return this.#otherAddress;
  }

  set otherAddress(origin: string | undefined) {
    this.#otherAddress = origin;
    this.#changed();
  }

  /** The public address of the community at home, which need not be the one whose app this is. */
  get community(): string {
    const { home, origin } = this.store;
    return home && home.origin !== origin ? home.origin : (this.#otherAddress ?? origin);
  }

  /** Whether a change that Arc must learn of has yet to reach the store. */
  get writingPublicly(): boolean {
    return this.#publicWrites > 0;
  }

  /** Runs a write and shows its failure, if any. Resolves to whether it succeeded. */
  async write(work: () => Promise<unknown>): Promise<boolean> {
    const outcome = work().then(
      () => true,
      (error: unknown) => {
        this.notices.addFailure(error);
        return false;
      },
    );
    this.#writes.add(outcome);
    const succeeded = await outcome;
    this.#writes.delete(outcome);
    return succeeded;
  }

  /** Like `write`, for a publication, a withdrawal or a change of caching. */
  async writePublicly(work: () => Promise<unknown>): Promise<boolean> {
    this.#publicWrites++;
    this.dispatchEvent(new Event('public-write'));
    const succeeded = await this.write(work);
    this.#publicWrites--;
    this.#changed();
    return succeeded;
  }

  /** Waits for every write under way. Resolves to whether all that was typed is stored. */
  async settle(): Promise<boolean> {
    await Promise.all([...this.#writes, this.intake.finished]);
    return this.autosave.flush();
  }

  #changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}
