import type { FastifyRequest } from 'fastify';
import { LOGO_PATH } from '../../core/addresses.ts';
import type { Profile } from '../../core/community.ts';
import type { Asker } from '../search/search-queue.ts';
import type { WebDeps } from './deps.ts';
import { messagesFor } from './language.ts';
import type { Messages } from '../messages/en.ts';
import { clientOf } from '../background/request-order.ts';

/** What a page is made from: the parts of Arc, and what this reader asked for. */
export interface RequestContext extends WebDeps {
  t: Messages;
  asker: Asker;
  /** Its name in `turns`. */
  client: string;
  /** Path and query, as they were sent. */
  address: string;
  parameters: URLSearchParams;
  /** The community's profile, with a description in any case, and the logo as a path. */
  site: Profile;
}

declare module 'fastify' {
  interface FastifyRequest {
    readonly context: RequestContext;
  }
}

export function contextOf<Deps extends WebDeps>(
  request: FastifyRequest,
  deps: Deps,
): Deps & RequestContext {
  const { headers, url, socket } = request;
  const t = messagesFor(headers);
  const { profile } = deps.community;
  return {
    ...deps,
    t,
    asker: {
      get hasLeft() {
        return socket.destroyed;
      },
    },
    client: clientOf(request),
    address: url,
    parameters: new URLSearchParams(url.replace(/^[^?]*/, '')),
    site: {
      ...profile,
      description: profile.description || t.site.description,
      logo: profile.logo ? LOGO_PATH : '/app/icon.svg',
    },
  };
}
