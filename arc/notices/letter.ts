import { CATALOGUES } from '../messages/languages.ts';
import type { Messages } from '../messages/en.ts';

export const CONFIRM_PATH = '/notices/confirm';
export const STOP_PATH = '/notices/stop';

export function isLanguage(language: string): language is keyof typeof CATALOGUES {
  return Object.hasOwn(CATALOGUES, language);
}

export function messagesIn(language: string): Messages {
  return CATALOGUES[isLanguage(language) ? language : 'en'];
}

/** Plain text, so nothing in it is markup. `why` leads up to the link that ends such mail. */
export function bodyOf(
  publicUrl: string,
  paragraphs: string[],
  footer: { why: string; stop: string },
): { text: string; unsubscribe: string } {
  const unsubscribe = `${publicUrl}${STOP_PATH}/${footer.stop}`;
  const text = [...paragraphs, `-- \n${footer.why}\n${unsubscribe}\n`].join('\n\n');
  return { text, unsubscribe };
}
