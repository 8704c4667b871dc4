import type { Store } from '../../../../core/archivelet/store.ts';
import type { Target } from '../../../../core/bibliography/reading.ts';
import type { Batch } from '../../../import/batch.ts';
import type { Link } from '../../../link/link.ts';
import type { Navigation } from '../navigation.ts';
import type { Notices } from '../notices.ts';
import type { Progress } from '../batches.ts';

interface App {
  store: Store;
  link: Link;
  navigation: Navigation;
  notices: Notices;
}

/** The import that is under way, as the views see it. Fires `change`. */
export class IntakeState extends EventTarget {
  readonly app: App;
  /** Through the files being read, of which `name` is the current one. */
  progress: Progress & { name: string } = { name: '', done: 0, total: 0 };
  batch: Batch | undefined;
  /** Through the batch, while it is being stored. */
  storing: Progress | undefined;
  /** The columns chosen for each table that has yet to be read again with them, by its id. */
  readonly remapping = new Map<string, Record<string, Target>>();

  constructor(app: App) {
    super();
    this.app = app;
  }

  /** Whether a preview holds entries or files that are stored nowhere yet. */
  get unfinished(): boolean {
    return this.batch?.unstored === true;
  }

  /** The earliest day of any relay. A device's own clock is not trusted to end a restriction. */
  get today(): string {
    const { store, link } = this.app;
    const statuses = store.memberships.map(({ id }) => link.statusIn(id));
    const days = statuses.flatMap((status) => (status.state === 'online' && status.today) || []);
    return days.sort()[0] ?? '';
  }

  update(changes: Partial<Pick<IntakeState, 'batch' | 'storing' | 'progress'>> = {}): void {
    Object.assign(this, changes);
    this.dispatchEvent(new Event('change'));
  }
}
