import type { FileEntry, Item } from '../record.ts';
import type { Seconds } from '../time.ts';

export interface StampedItem {
  item: Item;
  datestamp: Seconds;
}

/** Both bounds are inclusive (OAI-PMH 2.7.1). */
export interface Selection {
  from?: Seconds | undefined;
  until?: Seconds | undefined;
  set?: string | undefined;
}

/** A place in the order of (datestamp, identifier). */
export interface Position {
  datestamp: Seconds;
  id: string;
}

export interface RepositoryDescription {
  name: string;
  adminEmail: string;
  earliestDatestamp: Seconds;
}

/** What the provider needs of a store. Tombstones are kept for good (OAI-PMH 2.5.1, persistent). */
export interface Repository {
  describe(): Promise<RepositoryDescription>;
  item(id: string): Promise<StampedItem | undefined>;
  /**
   * The next items after a position, in the order of (datestamp, identifier). An edit never lowers
   * a datestamp, so it can move its own item later in a running harvest but skips no other.
   */
  items(selection: Selection, after: Position | undefined, limit: number): Promise<StampedItem[]>;
  count(selection: Selection): Promise<number>;
}

/** One request's view of a repository. */
export interface Endpoint {
  repository: Repository;
  baseUrl: string;
  /** The `responseDate`. No change may later appear with a datestamp before it. */
  now: Seconds;
  fileUrl: (file: FileEntry) => string;
  pageSize?: number;
}
