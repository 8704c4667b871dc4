import { configureLocalization } from '@lit/localize';
import { DAY } from '../../../core/time.ts';

const LOCALES = { en: 'en', zh: 'zh-Hans' } as const;
export type LanguageCode = keyof typeof LOCALES;

/** The portal's switch sets the same cookie, so one choice holds for both. */
const COOKIE = 'language';

function preferred(): LanguageCode {
  const chosen = new RegExp(`(?:^|; )${COOKIE}=(\\w+)`).exec(document.cookie)?.[1] ?? '';
  const codes = [chosen, ...navigator.languages].map((tag) => tag.split('-')[0]);
  return codes.find((code) => code === 'en' || code === 'zh') ?? 'en';
}

/** The language of the app's own words. Make one only: @lit/localize is configured once. */
export class Language {
  readonly #localization = configureLocalization({
    sourceLocale: LOCALES.en,
    targetLocales: [LOCALES.zh],
    loadLocale: () => import('../../locales/generated/zh-Hans.ts'),
  });

  constructor() {
    // This listener comes first, so formats have changed by the time that any element renders.
    window.addEventListener('lit-localize-status', ({ detail }) => {
      if (detail.status === 'ready') document.documentElement.lang = detail.readyLocale;
    });
  }

  get current(): LanguageCode {
    return this.#localization.getLocale() === LOCALES.zh ? 'zh' : 'en';
  }

  /** Stays with English if the translation cannot be loaded. */
  follow(): Promise<void> {
    return this.#localization.setLocale(LOCALES[preferred()]).catch(() => undefined);
  }

  async choose(code: LanguageCode): Promise<void> {
    await this.#localization.setLocale(LOCALES[code]);
    document.cookie = `${COOKIE}=${code}; Path=/; Max-Age=${365 * DAY}; SameSite=Lax`;
  }
}
