import { Link } from './link/link.ts';
import { WorkerControl } from './link/worker-control.ts';
import { openDatabase } from './store/database.ts';
import { askToPersist } from './store/persistence.ts';
import { Store } from './store/store.ts';
import { AppShell } from './ui/shell/app-shell.ts';
import { findOtherAddress } from './ui/start/address.ts';
import { Departure } from './ui/start/departure.ts';
import { takeLaunchedFiles } from './ui/start/launch.ts';
import { findObstacle, type Obstacle, obstacleFrom } from './ui/start/obstacle.ts';
import { ObstaclePage } from './ui/start/obstacle-page.ts';
import {
  acceptEveryUpdate,
  lookForUpdatesOnReturn,
  onNewRelease,
  pollForUpdates,
} from './ui/start/updates.ts';
import { Archivelet } from './ui/state/archivelet.ts';
import { Installation } from './ui/state/installation.ts';

async function explain(obstacle: Obstacle, address: Promise<string | undefined>): Promise<void> {
  const page = Object.assign(new ObstaclePage(), { obstacle });
  document.body.replaceChildren(page);
  if (obstacle.kind === 'newer-release') {
    // This page may come from an old worker's cache while the newer release is waiting.
    onNewRelease(() => location.reload());
    acceptEveryUpdate(new WorkerControl());
  }
  page.address = await address;
}

async function start(address: Promise<string | undefined>): Promise<void> {
  const installation = new Installation();
  const obstacle = await findObstacle();
  if (obstacle) return explain(obstacle, address);

  const departure = new Departure();
  const store = await Store.open(await openDatabase(() => departure.reloadNow()));
  const elsewhere = store.identity ? undefined : await address;
  if (elsewhere) return location.replace(`${elsewhere}/app/`);

  const worker = new WorkerControl();
  const archivelet = new Archivelet(store, new Link(store, worker), worker, installation);
  departure.guard(archivelet);
  onNewRelease(() => void departure.reloadWhenStored(archivelet));
  lookForUpdatesOnReturn();
  takeLaunchedFiles(archivelet);
  void askToPersist(store);
  if (import.meta.env['KEPLER_DEV']) {
    acceptEveryUpdate(worker);
    pollForUpdates();
  }
  document.body.replaceChildren(Object.assign(new AppShell(), { archivelet }));
  archivelet.otherAddress = await address;
}

const otherAddress = findOtherAddress();
start(otherAddress).catch((error: unknown) => explain(obstacleFrom(error), otherAddress));
