import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import {
  DEFAULT_PROFILE,
  mappedOwnFields,
  type Profile,
  readProfile,
  shownOwnFields,
  writeProfile,
} from '../../core/community.ts';
import type { Clock, Seconds } from '../../core/time.ts';
import { type Admission, tokenHash } from '../../core/tunnel/rules.ts';
import type { Database } from '../catalogue/database.ts';
import type { CatalogueJournal } from '../catalogue/journal.ts';

const PROFILES_KEPT = 20;

export interface ProfileChange {
  id: number;
  time: Seconds;
  /** In a sentence. */
  change: string;
  /** The change that it undid, if it is an Undo. */
  undoes: number | null;
}

export interface Invitation {
  token: string;
  /** Who it was made for. */
  label: string;
  expires: Seconds;
}

export function newToken(): string {
  return randomBytes(18).toString('base64url');
}

/** The ids of the own fields whose mapping changed. For DataCite that includes the label. */
function remappedFields(before: Profile, after: Profile): string[] {
  const [was, is] = [before, after].map(
    (profile) =>
      new Map(
        mappedOwnFields(profile).map(({ id, label, dc, datacite }) => [
          id,
          [dc, datacite, datacite && label].join(),
        ]),
      ),
  );
  return after.extraFields.map(({ id }) => id).filter((id) => was?.get(id) !== is?.get(id));
}

/** What the administrator has decided for the community as a whole. */
export class Community extends EventEmitter<{
  changed: [];
  /** Readers may see other own fields than before. It fires inside the transaction. */
  'own-fields': [];
  /** Harvesters get these own fields in other elements than before. It fires there too. */
  remapped: [ids: string[]];
}> {
  readonly #database: Database;
  readonly #journal: CatalogueJournal;
  readonly #clock: Clock;
  #profile: Profile;

  constructor(database: Database, journal: CatalogueJournal, clock: Clock) {
    super();
    this.#journal = journal;
    this.#database = database;
    this.#clock = clock;
    const stored = database.fact('profile');
    this.#profile = stored === undefined ? DEFAULT_PROFILE : readProfile(stored);
  }

  get profile(): Profile {
    return this.#profile;
  }

  /** Undefined until one is chosen, so that the default can follow where the server listens. */
  get admission(): Admission | undefined {
    return this.#database.fact('admission') as Admission | undefined;
  }

  /** Whether each record is reviewed before it is listed. */
  get review(): boolean {
    return this.#database.fact('review') === 'true';
  }

  /** Throws, and changes nothing, if the profile could not be read back. */
  setProfile(profile: Profile, change = 'Changed the profile.', undoes?: number): void {
    const json = writeProfile(profile);
    const [before, checked] = [this.#profile, readProfile(json)];
    try {
      this.#database.transaction(() => {
        this.#database.setFact('profile', json);
        if (isDeepStrictEqual(checked, before)) return;
        const sql = 'INSERT INTO former_profiles VALUES (NULL, ?, ?, ?, ?)';
        const id = this.#database.insert(
          sql,
          this.#clock(),
          change,
          writeProfile(before),
          undoes ?? null,
        );
        this.#database.run('DELETE FROM former_profiles WHERE id <= ?', id - PROFILES_KEPT);
        this.#profile = checked;
        const ownFields = shownOwnFields(checked);
        this.#journal.note({ type: 'profile', ownFields });
        if (!isDeepStrictEqual(ownFields, shownOwnFields(before))) this.emit('own-fields');
        this.emit('remapped', remappedFields(before, checked));
      });
    } catch (error) {
      this.#profile = before;
      throw error;
    }
    this.emit('changed');
  }

  /** The latest first. */
  profileChanges(): ProfileChange[] {
    return this.#database.all(
      'SELECT id, time, change, undoes FROM former_profiles ORDER BY id DESC',
    );
  }

  /** The latest change that is no Undo and has not been undone. */
  changeToUndo(): ProfileChange | undefined {
    let before = Infinity;
    for (const change of this.profileChanges()) {
      if (change.id >= before) continue;
      if (change.undoes === null) return change;
      before = change.undoes;
    }
    return undefined;
  }

  profileBefore(change: number): Profile | undefined {
    const sql = 'SELECT profile FROM former_profiles WHERE id = ?';
    return this.#database.column<string>(sql, change).map((json) => readProfile(json))[0];
  }

  setAdmission(admission: Admission): void {
    this.#database.transaction(() => {
      this.#database.setFact('admission', admission);
      this.#journal.note({ type: 'admission', admission });
    });
    this.emit('changed');
  }

  setReview(review: boolean): void {
    this.#database.transaction(() => {
      this.#database.setFact('review', String(review));
      this.#journal.note({ type: 'review', on: review });
    });
    this.emit('changed');
  }

  /** Those that are valid at a time, the latest to expire first. */
  invitations(at: Seconds = this.#clock()): Invitation[] {
    const sql = 'SELECT * FROM invitations WHERE expires > ? ORDER BY expires DESC';
    return this.#database.all(sql, at);
  }

  /** Anyone with its link may register, under any admission, until it expires or is revoked. */
  invite(label: string, lasting: Seconds): Invitation {
    const invitation = { token: newToken(), label, expires: this.#clock() + lasting };
    this.#database.run('INSERT INTO invitations VALUES (:token, :label, :expires)', invitation);
    this.emit('changed');
    return invitation;
  }

  revoke(token: string): void {
    this.#database.transaction(() => {
      this.#database.run('DELETE FROM invitations WHERE token = ?', token);
      this.#journal.note({ type: 'invitation-revoked', hash: tokenHash(token) });
    });
    this.emit('changed');
  }
}
