import type { Seconds } from '../../../core/time.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import type { Person } from '../../staff/person.ts';
import type { Messages } from '../../messages/en.ts';

export const NOTICES_PATH = '/admin/notices';

/** One of the things that a matter counts. */
export interface Thing {
  mark: string;
  text: string;
  path: string;
  time: Seconds;
}

/** Something that waits for staff. The overview, digests and feeds all show the same. */
export interface Matter {
  /** The page on which to deal with it, if there is one. */
  path: string;
  text: string;
  command?: string | undefined;
  /** One for each thing in it, by which a digest knows what is new. */
  marks: string[];
  /** What one of its things is, and those things, the latest first. */
  label?: string;
  things?: (most: number) => Thing[];
}

export interface MatterContext extends ArcDeps {
  t: Messages;
  person: Person;
}
