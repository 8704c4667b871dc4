import { msg } from '@lit/localize';

const MISSING_CODE = 'MissingCode';

/** Browsers word a failed import differently, so Vite's report of one gives it a common name. */
export function markFailedImports(): void {
  window.addEventListener('vite:preloadError', ({ payload }) => {
    payload.name = MISSING_CODE;
  });
}

/** What to tell the author if `error` is a failed import, and otherwise nothing. */
export function describeMissingCode(error: unknown): string | undefined {
  if (!(error instanceof Error) || error.name !== MISSING_CODE) return undefined;
  return msg(
    'The server went away before this browser had fetched all of Kepler, so nothing was changed. Reload this page once it is back, and try again.',
  );
}
