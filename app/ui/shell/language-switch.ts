import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Archivelet } from '../state/archivelet.ts';

/** Names the other language in its own words, for those who cannot read this one. */
export function languageSwitch({ language, notices }: Archivelet): TemplateResult {
  const [other, tag, name] =
    language.current === 'en'
      ? (['zh', 'zh-Hans', '简体中文'] as const)
      : (['en', 'en', 'English'] as const);
  const choose = (): Promise<void> =>
    language.choose(other).catch(() => {
      const text = msg(
        'The translation could not be loaded. Reload the page once you have a connection.',
      );
      notices.add({ tone: 'bad', text });
    });
  return html`<button class="quiet language" lang=${tag} @click=${choose}>${name}</button>`;
}
