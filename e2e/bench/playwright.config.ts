import { defineConfig } from '@playwright/test';
import base, { webServer } from '../../playwright.config';
import { findWholeBrowser } from '../support/find-browser.js';

export default defineConfig({
  ...base,
  testDir: '.',
  testMatch: '*.bench.ts',
  workers: 1,
  fullyParallel: false,
  timeout: 30 * 60_000,
  expect: { timeout: 180_000 },
  use: {
    ...base.use,
    extraHTTPHeaders: {},
    actionTimeout: 180_000,
    launchOptions: { executablePath: findWholeBrowser() },
  },
  webServer: { ...webServer, cwd: '../..' },
});
