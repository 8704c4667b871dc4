import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../../cli/publish/report.ts';
import { dataFile, sha256Of } from '../support/papers.ts';
import type { Trial } from './trial.ts';

/** A paper as readers should get it. */
export interface Paper {
  title: string;
  /** For each version, the hashes of its files by name. */
  versions: Record<string, string>[];
}

/** By the name of each record's folder. A withdrawn paper is undefined. */
export type Papers = ReadonlyMap<string, Paper | undefined>;

/** An author's folder, which goes through seeded changes. */
export class Shelf {
  readonly root: string;
  /** What the folder says. */
  papers = new Map<string, Paper | undefined>();
  /** What it said when `kepler publish` last called it safe. */
  safe: Papers = new Map();
  /** Each record's key in the community. */
  readonly keys = new Map<string, string>();
  readonly #trial: Trial;

  constructor(trial: Trial) {
    this.#trial = trial;
    this.root = trial.path('papers');
  }

  publishing({ url }: { url: string }): string[] {
    const author = ['--name', 'Ada Lovelace', '--email', 'ada@example.org'];
    return ['publish', this.root, '--to', url, ...author, '--json'];
  }

  /** Takes the output of a run that has succeeded. */
  confirm({ stdout }: { stdout: string }): void {
    for (const { entry, communities } of (JSON.parse(stdout) as Report).records) {
      const key = communities[0]?.url?.split('/').at(-1);
      if (key && !this.keys.has(entry)) this.keys.set(entry, key);
    }
    this.safe = new Map(this.papers);
  }

  /** Withdraws a paper, retitles one, gives one a new version, and adds two. The first time, it adds four. */
  change(): void {
    const listed = [...this.papers].flatMap(([name, paper]) => (paper ? [{ name, paper }] : []));
    const take = () => listed.splice(this.#trial.draw(listed.length), 1)[0];
    const added = listed.length > 0 ? 2 : 4;
    if (listed.length > 0) {
      const [gone, retitled, revised] = [take(), take(), take()];
      this.#put(gone.name, gone.paper, true);
      this.#put(retitled.name, { ...retitled.paper, title: `${retitled.paper.title} again` });
      const { title, versions } = revised.paper;
      const files = { ...versions.at(-1), ...this.#file(revised.name, 'a.bin', versions.length) };
      this.#put(revised.name, { title, versions: [...versions, files] });
    }
    for (let count = 0; count < added; count++) {
      const name = `n${this.papers.size}x`;
      mkdirSync(join(this.root, name), { recursive: true });
      const files = { ...this.#file(name, 'a.bin'), ...(count % 2 && this.#file(name, 'b.bin')) };
      this.#put(name, { title: `Paper ${name}`, versions: [files] });
    }
  }

  #put(name: string, paper: Paper, withdrawn = false): void {
    const record = { metadata: { title: paper.title }, withdrawn };
    writeFileSync(join(this.root, name, 'record.json'), JSON.stringify(record));
    this.papers.set(name, withdrawn ? undefined : paper);
  }

  /** Up to three of the tunnel's chunks. */
  #file(folder: string, name: string, version = 0): Record<string, string> {
    const { buffer } = dataFile(`${folder} ${name} ${version}`, 32 + this.#trial.draw(600_000));
    writeFileSync(join(this.root, folder, name), buffer);
    return { [name]: sha256Of(buffer) };
  }
}
