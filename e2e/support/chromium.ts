import { chromiumPath } from './tools.ts';

/** The full browser, since Playwright's headless shell has no PDF viewer. */
export function chromiumLaunch() {
  const executablePath = chromiumPath();
  return executablePath ? { executablePath } : { channel: 'chromium' };
}
