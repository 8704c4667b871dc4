import type { Seconds } from '../../../core/time.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import type { Person } from '../../staff/person.ts';
import type { Messages } from '../../messages/en.ts';

export const NOTICES_PATH = '/admin/notices';

/** One of the things that a task counts. */
export interface TaskItem {
  mark: string;
  text: string;
  path: string;
  time: Seconds;
}

/** Something that waits for staff. The overview, digests and feeds all show the same. */
export interface Task {
  /** The page on which to deal with it, if there is one. */
  path: string;
  text: string;
  command?: string | undefined;
  /** One for each item in it, by which a digest knows what is new. */
  marks: string[];
  /** What one of its items is, and those items, the latest first. */
  label?: string;
  items?: (most: number) => TaskItem[];
}

export interface TaskContext extends ArcDeps {
  t: Messages;
  person: Person;
}
