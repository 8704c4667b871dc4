import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { hrefOf } from '../state/navigation.ts';

const READ = 'kepler-safari-reminder';

/**
 * Where this page runs, if that is Safari or another browser on an iPhone or iPad, which use its
 * engine. No feature test reveals how long storage lasts, so this goes by the user agent.
 */
export function safariMode(): 'tab' | 'installed' | undefined {
  const agent = navigator.userAgent;
  if (!/(Macintosh|iPhone|iPad).*AppleWebKit/.test(agent) || /Chrom(e|ium)\//.test(agent)) {
    return undefined;
  }
  const onHomeScreen = 'standalone' in navigator && navigator.standalone === true;
  return onHomeScreen || matchMedia('(display-mode: standalone)').matches ? 'installed' : 'tab';
}

function sevenDays(): string {
  return msg(
    'Safari deletes all that Kepler keeps here, drafts and key included, once you have used Safari on seven days without using Kepler.',
  );
}

/** Stays until it is dismissed. Safari forgets that along with all else, and it then shows again. */
export function safariReminder(onDismiss: () => void): TemplateResult | typeof nothing {
  if (safariMode() !== 'tab' || localStorage.getItem(READ)) return nothing;
  const dismiss = (): void => {
    localStorage.setItem(READ, 'read');
    onDismiss();
  };
  return html`<div class="notice caution row">
    <p>
      ${sevenDays()}
      <a href=${hrefOf({ view: 'settings' })}>${msg('See how to keep it.')}</a>
    </p>
    <button class="quiet compact" @click=${dismiss}>${msg('Got it')}</button>
  </div>`;
}

export function safariMoveSteps(): TemplateResult {
  return html`<div class="notice caution stack">
    <p>
      ${sevenDays()}
      ${msg('The installed app has no such limit, but it starts empty. To move there:')}
    </p>
    <ol class="stack tight">
      ${[
        msg('Save a backup on this page.'),
        msg('Choose Add to Dock in the File menu, or Add to Home Screen under Share.'),
        msg('Open the installed app, and restore the backup on its first screen.'),
        msg('Close this tab, and work in the installed app from then on.'),
      ].map((step, index) => html`<li>${index + 1}. ${step}</li>`)}
    </ol>
  </div>`;
}

/** The heading and advice over the first screen's ways back, in the installed app. */
export function safariArrival(): [heading: string, advice: string] {
  return [
    msg('Have you used Kepler in Safari?'),
    msg(
      'This app cannot see what Safari keeps, and your papers are still there. Open Kepler in Safari, save a backup in its settings, and choose that file here.',
    ),
  ];
}
