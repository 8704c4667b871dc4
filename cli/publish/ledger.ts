import type { Statement } from '../../core/folder/statement.ts';
import type { FolderDatabase } from './database.ts';
import type { FolderStorage } from './folder-storage.ts';

/** What an entry said, with its communities as the ids of memberships. */
export type Said = Omit<Statement, 'id' | 'addresses' | 'requestDoi' | 'notes'> & {
  communities: string[];
};

export interface DoiReport {
  community: string;
  doi: string;
  /** `reserved` until the community has registered it. */
  state: 'reserved' | 'registered';
}

/** An entry as it was when it was last published. It stays when the entry goes. */
export interface Known {
  key: string;
  record: string;
  /** The `id` in its record.json. */
  id?: string;
  name: string;
  lone: boolean;
  inode: string;
  /** Of the entry, and of the communities that it went to by default. */
  stamp: string;
  /** Its title and its current files' hashes, by which it is known after a move to another disk. */
  title: string;
  hashes: string[];
  /** Its record was made on another device. */
  adopted: boolean;
  /** It has, or once had, a record.json. */
  described: boolean;
  withdrawn: boolean;
  /** Its record was not published, so what it says is to be applied once that is. */
  waiting?: true;
  /** It has been waiting ever since it first met its record. */
  unmerged?: true;
  /** The hashes of the files that it closes or puts under embargo. */
  restricted: string[];
  /** The fields in which readers get another device's value, and not the folder's. */
  clashes: string[];
  /** The DOIs that were reserved for it when it was last read. */
  dois?: DoiReport[];
  notes: string[];
}

/** The folder's own memory: which record each entry is, and what it said when it was published. */
export class Ledger {
  readonly known: Map<string, Known>;
  readonly #database: FolderDatabase;
  readonly #storage: FolderStorage;

  constructor(database: FolderDatabase, storage: FolderStorage) {
    this.#database = database;
    this.#storage = storage;
    this.known = database.all('entries');
  }

  saidBy({ key }: Known): Said | undefined {
    return this.#database.get('statements', key);
  }

  /** Within a write of the store, so that no crash can part an entry from its revision. */
  put(known: Known, said?: Said): void {
    this.#storage.alongside(['entries', known.key, known]);
    if (said) this.#storage.alongside(['statements', known.key, said]);
    this.known.set(known.key, known);
  }
}
