import { cleanupOutdatedCaches, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { type Database, openDatabase } from '../store/database.ts';
import { answer, isEndpointPath } from './endpoint.ts';
import type { WorkerMessage } from './headers.ts';

// TypeScript cannot load its DOM and WebWorker libraries together, so this names what we use.
interface WorkerEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface WorkerEvents {
  activate: WorkerEvent;
  message: WorkerEvent & { data: WorkerMessage };
  fetch: WorkerEvent & { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  location: URL;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<K extends keyof WorkerEvents>(
    type: K,
    listener: (event: WorkerEvents[K]) => void,
  ): void;
};

function serveEndpoint(): void {
  let opening: Promise<Database> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  self.addEventListener('fetch', (event) => {
    const { origin, pathname } = new URL(event.request.url);
    if (origin !== self.location.origin || !isEndpointPath(pathname)) return;
    opening ??= openDatabase(forget);
    opening.catch(forget);
    event.respondWith(answer(event.request, opening));
  });
}

serveEndpoint();
// oxlint-disable-next-line no-underscore-dangle -- the build replaces this name with the file list
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
cleanupOutdatedCaches();

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => {
  // A hard reload leaves a page without its worker until the worker claims it.
  if (event.data.type === 'CLAIM') event.waitUntil(self.clients.claim());
  if (event.data.type === 'SKIP_WAITING') event.waitUntil(self.skipWaiting());
});
