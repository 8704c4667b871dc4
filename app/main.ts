import { fetchAbout, keepAbout, otherAddressIn } from '../core/archivelet/about.ts';
import type { Store } from '../core/archivelet/store.ts';
import { Link } from './link/link.ts';
import { WorkerControl } from './link/worker-control.ts';
import { openStore } from './store/indexed-storage.ts';
import { openDatabase } from './store/open.ts';
import { askToPersist } from './store/persistence.ts';
import { takeOpenedLinks } from './ui/account/links.ts';
import { AppShell } from './ui/shell/app-shell.ts';
import { followAccent } from './ui/start/accent.ts';
import { Departure } from './ui/start/departure.ts';
import { takeLaunchedFiles } from './ui/start/launch.ts';
import { findObstacle, type Obstacle, obstacleFrom } from './ui/start/obstacle.ts';
import { ObstaclePage } from './ui/start/obstacle-page.ts';
import {
  acceptEveryUpdate,
  lookForUpdates,
  onNewRelease,
  pollForUpdates,
} from './ui/start/updates.ts';
import { Archivelet } from './ui/state/archivelet.ts';
import { Installation } from './ui/state/installation.ts';
import { Language } from './ui/state/language.ts';
import { markFailedImports } from './ui/wording/missing-code.ts';

/** Only a newcomer's first screen waits for the answer, and it would be wrong without it. */
const ABOUT_PATIENCE_MS = 20_000;
/** How long the first screen has the network to itself. */
const FIRST_SCREEN_MS = 1000;

async function explain(obstacle: Obstacle, about: Promise<unknown>): Promise<void> {
  const page = Object.assign(new ObstaclePage(), { obstacle });
  document.body.replaceChildren(page);
  if (obstacle.kind === 'newer-release') {
    // This page may come from an old worker's cache while the newer release is waiting.
    onNewRelease(() => location.reload());
    acceptEveryUpdate(new WorkerControl());
  }
  page.address = otherAddressIn(await about, location.origin);
}

async function open(departure: Departure): Promise<Store> {
  const opened = new AbortController();
  const page = Object.assign(new ObstaclePage(), { obstacle: { kind: 'older-tab' } });
  const database = await openDatabase({
    onLost: () => departure.reloadNow(),
    onWaiting() {
      if (page.isConnected) return;
      document.body.replaceChildren(page);
      // After a hard reload the old worker is still in charge, and the old tabs stay until it goes.
      acceptEveryUpdate(new WorkerControl(), opened.signal);
    },
  }).finally(() => opened.abort());
  return openStore(database);
}

/** The first screen offers to restore a backup, which must work if the server then goes down. */
function fetchRestForNewcomer(store: Store, worker: WorkerControl): void {
  // Once there is an archivelet, getting it online comes first.
  const fetchRest = (): unknown => store.identity ?? worker.fetchRest();
  worker.controlling().then(
    () => setTimeout(fetchRest, FIRST_SCREEN_MS),
    () => undefined,
  );
}

/** If the server has gone before they were cached, the link's next change tries again. */
function loadCommunities(): void {
  import('./ui/communities/elements.ts').catch(() => undefined);
}

async function start(about: Promise<unknown>): Promise<void> {
  const installation = new Installation();
  const language = new Language();
  const [obstacle] = await Promise.all([findObstacle(), language.follow()]);
  if (obstacle) return explain(obstacle, about);

  const departure = new Departure();
  const store = await open(departure);
  // A full disk must not keep the app from opening, and the link stores the profile again.
  const informed = about
    .then((said) => keepAbout(store, location.origin, said))
    .catch(() => undefined);
  if (!store.identity) {
    const elsewhere = otherAddressIn(await about, location.origin);
    if (elsewhere) return location.replace(`${elsewhere}/app/${location.hash}`);
    await informed;
  }
  followAccent(store);

  const worker = new WorkerControl();
  const link = new Link(store, worker);
  link.addEventListener('change', () => {
    if (link.status.state === 'connecting') return;
    worker.fetchRest();
    loadCommunities();
  });
  const loadIfElsewhere = (): void => {
    if (store.allMemberships.some(({ origin }) => origin !== store.origin)) loadCommunities();
  };
  store.addEventListener('change', loadIfElsewhere);
  loadIfElsewhere();
  if (!store.identity) fetchRestForNewcomer(store, worker);
  const archivelet = new Archivelet(store, link, worker, { installation, language });
  takeOpenedLinks(archivelet);
  departure.guard(archivelet);
  onNewRelease(() => void departure.reloadWhenStored(archivelet));
  lookForUpdates(worker, link);
  takeLaunchedFiles(archivelet);
  void askToPersist(store);
  if (import.meta.env['KEPLER_DEV']) pollForUpdates(worker);
  document.body.replaceChildren(Object.assign(new AppShell(), { archivelet }));
  archivelet.otherAddress = otherAddressIn(await about, location.origin);
}

markFailedImports();
const asking = fetchAbout(location.origin, ABOUT_PATIENCE_MS);
start(asking).catch((error: unknown) => explain(obstacleFrom(error), asking));
