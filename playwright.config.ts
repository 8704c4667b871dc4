import { defineConfig } from '@playwright/test';
import { chromiumLaunch } from './e2e/support/chromium.ts';

export default defineConfig({
  forbidOnly: true,
  reporter: 'list',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: chromiumLaunch(), actionTimeout: 30_000 },
  projects: [
    {
      name: 'chromium',
      testDir: 'e2e',
      testMatch: '*.spec.ts',
      fullyParallel: true,
      // A test that passes only at the second try is reported as flaky.
      retries: process.env['CI'] ? 1 : 0,
    },
    {
      name: 'bench',
      testDir: 'e2e/bench',
      testMatch: '*.bench.ts',
      workers: 1,
      timeout: 3_600_000,
    },
  ],
});
