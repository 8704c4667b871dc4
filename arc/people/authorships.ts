import type { Person } from '../../core/metadata/metadata.ts';
import { FACETS } from '../../core/vocabulary.ts';
import type { Database } from '../catalogue/database.ts';
import type { PublicRecord } from '../catalogue/record.ts';
import { partitionOf, PARTITIONS } from '../catalogue/partitions.ts';
import { type Authorship, authorshipOf, type Variant } from './names.ts';

/** One record's naming of an author. */
export interface Mention extends Authorship {
  record: number;
  source: string;
  /** Lower for what was said earlier. An edit that adds a name to an old record counts as new. */
  since: number;
  work: number;
  /** As YYYYMMDD, with zeros for what is not given. */
  date: number;
  /** Higher for one of the community's own records, and again for one with open files. */
  standing: number;
}

/** The source is read from `facets`, whose rows are far smaller than those of `records`. */
const MENTIONS = `SELECT authorships.*, facet_values ->> '$[${FACETS.indexOf('source')}][0]' AS source,
    work, date, local + (uncached IS NOT NULL) AS standing
  FROM authorships CROSS JOIN facets USING (record)`;

const PARTITION = partitionOf('record');
const NEXT_STEM = `SELECT min((SELECT stem FROM authorships
  WHERE ${PARTITION} = number AND stem >= ? ORDER BY stem LIMIT 1)) FROM ${PARTITIONS}`;
/** A space sorts before any letter, so these texts are in the order of the index. */
const NEXT_VARIANT = `SELECT min((SELECT initials || ' ' || orcid FROM authorships
  WHERE ${PARTITION} = number AND stem = ? AND (initials, orcid) >= (?, ?) ORDER BY initials, orcid LIMIT 1))
  FROM ${PARTITIONS}`;

export function authorshipRows(creators: Person[]): string[][] {
  return creators
    .map(authorshipOf)
    .filter((each) => each !== undefined)
    .map(({ stem, initials, orcid, spelling }) => [stem, initials, orcid, spelling]);
}

/** The table `authorships`, which holds listed records only. Every query goes down an index. */
export class Authorships {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  write(record: PublicRecord, isNew: boolean): void {
    const removal = 'DELETE FROM authorships WHERE record = ? RETURNING *';
    const rows = isNew ? [] : this.#database.all<Mention>(removal, record.id);
    const earlier = new Map(rows.map(({ spelling, orcid, since }) => [spelling + orcid, since]));
    if (!record.hidden) this.add(record, authorshipRows(record.content.metadata.creators), earlier);
  }

  /** `earlier` has the `since` of those that the record has named before, by spelling and iD. */
  add(
    { id, change }: Pick<PublicRecord, 'id' | 'change'>,
    rows: string[][],
    earlier?: Map<string, number>,
  ): void {
    const sql = 'INSERT OR IGNORE INTO authorships VALUES (?, ?, ?, ?, ?, ?)';
    for (const [stem, initials, orcid = '', spelling] of rows) {
      const since = earlier?.get(spelling + orcid) ?? change;
      this.#database.run(sql, id, stem, initials, orcid, spelling, since);
    }
  }

  /** The stems from one on, in order. Each is one step down each partition of the index, however many records have it. */
  stems(from: string, limit: number, beginning = ''): string[] {
    const stems: string[] = [];
    for (let next = from; stems.length < limit;) {
      const [stem] = this.#database.column<string | null>(NEXT_STEM, next);
      if (!stem?.startsWith(beginning)) break;
      stems.push(stem);
      next = `${stem}\u0001`;
    }
    return stems;
  }

  /** Likewise one step for each. */
  variants(stem: string): Variant[] {
    const variants: Variant[] = [];
    for (let from = ['', '']; ;) {
      const [next] = this.#database.column<string | null>(NEXT_VARIANT, stem, ...from);
      if (!next) return variants;
      const [initials = '', orcid = ''] = next.split(' ');
      variants.push({ stem, initials, orcid });
      from = [initials, `${orcid}\u0001`];
    }
  }

  stemsIn(record: number): string[] {
    return this.#database.column('SELECT stem FROM authorships WHERE record = ?', record);
  }

  mentionsOf({ stem, initials, orcid }: Variant): Mention[] {
    const sql = `${MENTIONS} WHERE ${PARTITION} IN ${PARTITIONS} AND stem = ? AND initials = ? AND orcid = ?`;
    return this.#database.all(sql, stem, initials, orcid);
  }

  mentionsWith(orcid: string): Mention[] {
    return this.#database.all(`${MENTIONS} WHERE orcid = ? AND orcid != ''`, orcid);
  }
}
