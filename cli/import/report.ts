import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { quoted } from '../../core/bibliography/remarks.ts';
import { formatSize } from '../../core/text/size.ts';
import { counted, printable } from '../publish/wording.ts';
import { BYTE_ORDER_MARK, csvLine } from './csv.ts';

const RECORD_OUTCOMES = [
  'new',
  'updated',
  'unchanged',
  'repeated in the source',
  'deleted in the source',
  'missing from the source',
  'outdated',
  'removed by you',
  'not imported',
] as const;
const FILE_OUTCOMES = [
  'copied',
  'already there',
  'the same as another',
  'removed by you',
  'failed',
] as const;
export type RecordOutcome = (typeof RECORD_OUTCOMES)[number];
export type FileOutcome = (typeof FILE_OUTCOMES)[number];

/** The gravest first. These need a person; the other kinds only inform. */
const NEEDING = ['not imported', 'file missing', 'check', 'unpublished'] as const;
type Kind =
  | (typeof NEEDING)[number]
  | 'restricted'
  | 'access not stated'
  | 'file not used'
  | 'field not carried';

export interface Finding {
  kind: Kind;
  /** The file or field that it concerns. */
  about?: string;
  detail: string;
  /** It is reported even of a record that has come up before in this run. */
  isNews?: boolean;
}

/** What a finding is about: a record, or a place in the source that gave none. */
export interface Subject {
  id?: string;
  folder?: string;
  title?: string;
}

const MOST_SHOWN = 15;
const MOST_DETAIL = 2000;

function sum(counts: Map<string, number>): number {
  return [...counts.values()].reduce((all, count) => all + count, 0);
}

function raise<T>(counts: Map<T, number>, key: T, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

function countsInWords(
  noun: string,
  order: readonly string[],
  counts: Map<string, number>,
): string {
  const parts = order.flatMap((name) => {
    const count = counts.get(name);
    return count ? `${count.toLocaleString('en')} ${name}` : [];
  });
  return `${[counted(sum(counts), noun), parts.join(', ')].filter(Boolean).join(': ')}.`;
}

function table(rows: string[][], all: number): string[] {
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) =>
    row.map((cell, at) => `  ${printable(cell).padEnd(at < row.length - 1 ? width(at) : 0)}`),
  );
  const rest =
    all > rows.length ? [`  … and ${(all - rows.length).toLocaleString('en')} more`] : [];
  return [...lines.map((cells) => cells.join('')), ...rest];
}

/** Counts what an import does. Its findings go straight to a CSV file, and only a few stay in memory. */
export class Report {
  readonly path: string;
  bytes = 0;
  readonly #descriptor: number;
  readonly #records = new Map<RecordOutcome, number>();
  readonly #files = new Map<FileOutcome, number>();
  readonly #kinds = new Map<Kind, number>();
  readonly #fields = new Map<string, number>();
  readonly #shown: { kind: Kind; cells: string[] }[] = [];
  #needing = 0;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.path = path;
    this.#descriptor = openSync(path, 'w');
    const header = csvLine(['Folder', 'id', 'Title', 'Finding', 'File or field', 'Detail']);
    writeFileSync(this.#descriptor, BYTE_ORDER_MARK + header);
  }

  get records(): number {
    return sum(this.#records);
  }

  get hasRead(): boolean {
    return this.records > (this.#records.get('not imported') ?? 0) || sum(this.#files) > 0;
  }

  countRecord(outcome: RecordOutcome, count = 1): void {
    raise(this.#records, outcome, count);
  }

  countFile(outcome: FileOutcome, count = 1): void {
    raise(this.#files, outcome, count);
  }

  /** For a column or tag that many entries have. */
  countField(name: string, records: number, example: string): void {
    raise(this.#fields, name, records);
    const detail = `In ${counted(records, 'record')}, such as: ${example}`;
    this.#write({}, [{ kind: 'field not carried', about: name, detail }]);
  }

  /** All the findings on one subject. */
  add(subject: Subject, findings: Finding[]): void {
    this.#write(subject, findings);
    for (const { kind } of findings) raise(this.#kinds, kind);
    const lost = findings.filter(({ kind }) => kind === 'field not carried');
    for (const name of new Set(lost.map(({ about = '' }) => about))) raise(this.#fields, name);
    const [gravest] = NEEDING.flatMap((kind) => findings.filter((each) => each.kind === kind));
    if (!gravest) return;
    this.#needing++;
    const { kind, about, detail } = gravest;
    if (this.#shown.filter((row) => row.kind === kind).length >= MOST_SHOWN) return;
    const name = subject.folder ?? subject.id ?? subject.title ?? '';
    const words = [about, detail].filter(Boolean).join(': ');
    this.#shown.push({ kind, cells: [quoted(name), kind, words.slice(0, 300)] });
  }

  /** `folder` is as the user typed it. */
  summary(folder: string): string[] {
    const lines: string[] = [];
    const gravestFirst = NEEDING.flatMap((kind) => this.#shown.filter((row) => row.kind === kind));
    const shown = gravestFirst.slice(0, MOST_SHOWN).map(({ cells }) => cells);
    if (this.#needing > 0)
      lines.push(`Needs attention (${this.#needing}):`, ...table(shown, this.#needing), '');
    const fields = [...this.#fields].sort(([, a], [, b]) => b - a);
    const commonest = fields
      .slice(0, MOST_SHOWN)
      .map(([name, count]) => [quoted(name), counted(count, 'record')]);
    if (fields.length > 0)
      lines.push('Fields not carried:', ...table(commonest, fields.length), '');
    lines.push(countsInWords('record', RECORD_OUTCOMES, this.#records));
    const size = this.bytes > 0 ? ` ${formatSize(this.bytes)} read.` : '';
    lines.push(countsInWords('file', FILE_OUTCOMES, this.#files) + size);
    const say = (count: number | undefined, noun: string, words: string): void => {
      if (count) lines.push(`${counted(count, noun)} ${words}`);
    };
    say(this.#kinds.get('unpublished'), 'hidden record', 'will stay unpublished.');
    say(this.#kinds.get('restricted'), 'restricted file', 'will stay closed, as in the source.');
    say(
      this.#kinds.get('access not stated'),
      'file',
      `with no stated access will stay closed, since the old server may restrict some. To open all such: kepler open-files ${folder}`,
    );
    say(this.#kinds.get('file not used'), 'other file', 'fitted no record, and stayed out.');
    if (this.#files.get('failed')) lines.push('Run this again to retry the files that failed.');
    if (this.#records.get('removed by you') || this.#files.get('removed by you'))
      lines.push('With --bring-back, what you have removed from the folder is imported again.');
    return [...lines, `The whole table: ${this.path}`];
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #write({ folder = '', id = '', title = '' }: Subject, findings: Finding[]): void {
    const lines = findings.map(({ kind, about = '', detail }) =>
      csvLine([folder, id, quoted(title), kind, about, detail.slice(0, MOST_DETAIL)]),
    );
    if (lines.length > 0) writeFileSync(this.#descriptor, lines.join(''));
  }
}
