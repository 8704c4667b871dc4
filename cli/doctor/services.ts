import { Meilisearch } from 'meilisearch';
import { io } from 'socket.io-client';
import { ABOUT_PATH, SOCKET_PATH } from '../../core/addresses.ts';
import { messageOf } from '../../core/user-error.ts';
import { findProgram } from '../meilisearch/program.ts';
import type { SearchSetting } from '../meilisearch/provide.ts';
import { isLoopback } from '../settings/settings.ts';
import { type Finding, ok, problem, warning } from './finding.ts';

const PATIENCE_MS = 10_000;

/** A redirect is not followed: it leads to a host that the operator did not name. */
async function ask<T>(url: string): Promise<T> {
  const response = await fetch(url, {
    redirect: 'manual',
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return (await response.json()) as T;
}

/** `fetch` hides what went wrong behind "fetch failed". */
function causeOf(error: unknown): string {
  return messageOf((error as Error).cause ?? error);
}

function opensWebSocket(origin: string): Promise<boolean> {
  const options = { transports: ['websocket'], reconnection: false, timeout: PATIENCE_MS };
  const socket = io(origin, { ...options, path: SOCKET_PATH, forceNew: true });
  return new Promise<boolean>((resolve) => {
    socket.io.once('open', () => resolve(true)).once('error', () => resolve(false));
  }).finally(() => socket.disconnect());
}

export async function checkSearch(search: SearchSetting, env: NodeJS.ProcessEnv): Promise<Finding> {
  if (search === 'embedded') return ok('Search uses the embedded index, as --search asks.');
  const host = env['MEILI_URL'];
  if (!host) {
    if (findProgram(env, { emulate: search === 'meilisearch' })) {
      return ok('Meilisearch is installed.');
    }
    return (search === 'auto' ? warning : problem)(
      'Meilisearch is not installed, so the embedded index searches alone. Put it on PATH, set MEILI_URL, or choose --search embedded.',
    );
  }
  try {
    const apiKey = env['MEILI_MASTER_KEY'];
    const { pkgVersion } = await new Meilisearch({
      host,
      apiKey,
      timeout: PATIENCE_MS,
    }).getVersion();
    return ok(`Meilisearch ${pkgVersion} answers at MEILI_URL.`);
  } catch (error) {
    return problem(
      `Meilisearch cannot be used (${messageOf(error)}). Start it, or mend MEILI_URL and MEILI_MASTER_KEY.`,
    );
  }
}

export function checkHealth(localUrl: string): Promise<Finding> {
  return ask(`${localUrl}/healthz`).then(
    () => ok(`The server at ${localUrl} is ready.`),
    (error: unknown) =>
      problem(`The server at ${localUrl} is not ready (${causeOf(error)}). Look at its log.`),
  );
}

export function checkScheme(publicUrl: string): Finding {
  const { protocol, hostname } = new URL(publicUrl);
  return protocol === 'https:' || isLoopback(hostname)
    ? ok(`Browsers can run the app at ${publicUrl}.`)
    : problem(`Browsers will not run the app at ${publicUrl}. Give --public-url an https address.`);
}

/** Takes the way that an author's tab takes, through any proxy. */
export async function checkRoute(publicUrl: string): Promise<Finding> {
  try {
    const about = await ask<{ publicUrl?: string }>(publicUrl + ABOUT_PATH);
    if (about.publicUrl !== publicUrl) {
      return problem(`${publicUrl} leads to a server with another address. Mend --public-url.`);
    }
  } catch (error) {
    return problem(
      `${publicUrl} does not lead to the relay (${causeOf(error)}). Check its DNS name, its certificate and the reverse proxy.`,
    );
  }
  return (await opensWebSocket(publicUrl))
    ? ok(`${publicUrl} leads to the relay, WebSockets included.`)
    : problem(`WebSockets do not get through ${publicUrl}. Have the reverse proxy pass them on.`);
}
