import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Archivelet } from '../state/archivelet.ts';
import { LOCALES } from '../state/language.ts';

/** Names each other language in its own words, for those who cannot read this one. */
export function languageSwitch({ language, notices }: Archivelet): TemplateResult[] {
  const choose = (locale: string): Promise<void> =>
    language.choose(locale).catch(() => {
      const text = msg(
        'The translation could not be loaded. Reload the page once you have a connection.',
      );
      notices.add({ tone: 'bad', text });
    });
  return LOCALES.filter((locale) => locale !== language.current).map((locale) => {
    const name = new Intl.DisplayNames(locale, { type: 'language' }).of(locale);
    return html`<button class="quiet language" lang=${locale} @click=${() => choose(locale)}>
      ${name}
    </button>`;
  });
}
