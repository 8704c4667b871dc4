/** On every answer of the service worker. Without it, a `fetch` went to the network instead. */
export const MARKER = 'kepler-worker';
/** The relay's time and the archivelet's public address, which come with each tunnel request. */
export const RELAY_TIME = 'kepler-relay-time';
export const BASE_URL = 'kepler-base-url';

export type WorkerMessage = { type: 'CLAIM' | 'FETCH_REST' | 'SKIP_WAITING' };
