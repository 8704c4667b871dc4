import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyInstance } from 'fastify';
import Negotiator from 'negotiator';
import { DAY } from '../../core/time.ts';
import type { Messages } from '../messages/en.ts';
import { CATALOGUES } from '../messages/languages.ts';

type Language = keyof typeof CATALOGUES;
const LANGUAGES = Object.keys(CATALOGUES) as Language[];

const COOKIE = 'language';
/** What a response in the reader's language varies by. */
export const LANGUAGE_HEADERS = 'accept-language, cookie';

/** The reader's own choice, or else their browser's. */
export function messagesFor(headers: IncomingHttpHeaders): Messages {
  const cookies = headers.cookie?.split(/; */) ?? [];
  const chosen = LANGUAGES.find((language) => cookies.includes(`${COOKIE}=${language}`));
  const preferred = new Negotiator({ headers }).language(LANGUAGES) as Language | undefined;
  return CATALOGUES[chosen ?? preferred ?? 'en'];
}

export function switchPath(language: string, back: string): string {
  return `/language/${language}?${new URLSearchParams({ back }).toString()}`;
}

export function languageRoutes(server: FastifyInstance): void {
  for (const language of LANGUAGES) {
    server.get(`/language/${language}`, ({ context }, reply) => {
      const back = context.parameters.get('back') ?? '';
      // After a second slash or a backslash, a browser reads the name of another host.
      const isOurs = /^\/(?![/\\])[!-~]*$/.test(back);
      return reply
        .header('set-cookie', `${COOKIE}=${language}; Path=/; Max-Age=${365 * DAY}; SameSite=Lax`)
        .redirect(isOurs ? back : '/', 303);
    });
  }
}
