import { Portal } from '../support/portal.ts';
import { freePort } from '../support/ports.ts';
import type { Command } from './command.ts';
import type { Trial } from './trial.ts';

/** A server whose steps are counted. */
export class Site extends Portal {
  readonly data: string;
  command!: Command;
  readonly #trial: Trial;

  private constructor(trial: Trial, port: number, data: string) {
    super(`http://127.0.0.1:${port}`);
    this.#trial = trial;
    this.data = data;
  }

  static async start(trial: Trial, data = trial.path('data')): Promise<Site> {
    const site = new Site(trial, await freePort(), data);
    await site.start();
    return site;
  }

  async start(): Promise<void> {
    const flags = ['--search', 'embedded', '--port', new URL(this.url).port, '--data', this.data];
    const command = (this.command = this.#trial.start(['serve', ...flags]));
    await new Promise<void>((ready, reject) => {
      command.child.stdout!.on('data', (text) => String(text).includes('is ready') && ready());
      void command.ended.then(({ stderr }) => reject(new Error(`It did not start:\n${stderr}`)));
    });
  }

  async stop(): Promise<void> {
    this.command.child.kill();
    await this.command.ended;
  }
}
