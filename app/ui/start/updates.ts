import type { WorkerControl } from '../../link/worker-control.ts';
import type { WorkerMessage } from '../../worker/headers.ts';

const POLL_MS = 1000;

/** Runs when a new release takes over. A worker's first claim of this page is no such thing. */
export function onNewRelease(run: () => void): void {
  let controlled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (controlled) run();
    controlled = true;
  });
}

export function acceptEveryUpdate(worker: WorkerControl): void {
  worker.addEventListener('update', () => worker.acceptUpdate());
}

/** A browser looks when a page loads, and this one may stay open for weeks. */
export function lookForUpdatesOnReturn(): void {
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) return;
    navigator.serviceWorker.ready
      .then((registration) => registration.update())
      // With no network, the next return looks again.
      .catch(() => undefined);
  });
}

/** Live reload for `npm run dev`. */
export function pollForUpdates(): void {
  setInterval(() => {
    navigator.serviceWorker.ready
      .then(async (registration) => {
        await registration.update();
        // Workbox stops reporting updates after the first that it did not start itself.
        registration.waiting?.postMessage({ type: 'SKIP_WAITING' } satisfies WorkerMessage);
      })
      // The server is away for a moment at each rebuild.
      .catch(() => undefined);
  }, POLL_MS);
}
