import { expectHealthy, expectKept, expectNoLeftovers, expectServed } from './checks.ts';
import { Shelf } from './shelf.ts';
import { Site } from './site.ts';
import type { Trial } from './trial.ts';

/** Then a new author begins on a new server, since a first run has steps of its own. */
const ROUNDS = 6;

/** `publish` returns once the command has called the shelf safe. */
async function rounds(trial: Trial, publish: (site: Site, shelf: Shelf) => Promise<void>) {
  while (trial.goesOn) {
    const [site, shelf] = [await Site.start(trial), new Shelf(trial)];
    for (let round = 0; round < ROUNDS && trial.goesOn; round++) {
      shelf.change();
      await publish(site, shelf);
      await expectServed(site, shelf, shelf.papers);
      expectNoLeftovers(trial, shelf.root);
    }
    await site.stop();
    await expectHealthy(trial, site.data);
  }
}

export function killPublish(trial: Trial): Promise<void> {
  return rounds(trial, async (site, shelf) => {
    const afterKill = () => expectKept(site, shelf);
    shelf.confirm(await trial.disturb(shelf.publishing(site), { resumes: true, afterKill }));
  });
}

export function killServerInPublish(trial: Trial): Promise<void> {
  return rounds(trial, async (site, shelf) => {
    const [server, moment] = [site.command, trial.moment()];
    const before = server.steps;
    const publish = trial.start(shelf.publishing(site));
    if (moment) server.after(moment, () => (publish.isRunning ? server.kill() : server.release()));
    await Promise.race([server.ended, publish.ended]);
    if (server.child.killed) {
      trial.countKill();
      await server.ended;
      await site.start();
      await expectKept(site, shelf);
    } else {
      server.release();
      if (moment) trial.misses++;
      trial.measure(server.steps - before);
    }
    // It gives up on a server that it has not reached yet, or that stays away for long.
    const ending = await publish.ended;
    const isRerun = ending.code !== 0 && server.child.killed;
    shelf.confirm(isRerun ? await trial.run(shelf.publishing(site)) : ending);
  });
}
