import { defineConfig } from '@playwright/test';
import { findBrowser } from './e2e/support/find-browser.js';

const port = Number(process.env.E2E_PORT ?? 4179);
// A folder, not the root, so that every test also shows that the build runs from any path of a static host.
const baseURL = `http://127.0.0.1:${port}/some/folder/`;

export const webServer = {
  command: `vite preview --host 127.0.0.1 --port ${port} --strictPort --base /some/folder/`,
  url: baseURL,
};

export default defineConfig({
  testDir: 'e2e',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // One browser keeps two cores busy. A second one saves a quarter of the time, and makes every wait less certain.
  workers: process.env.CI ? 1 : 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    actionTimeout: 15_000,
    // The server would otherwise compress every script again for each test.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
    screenshot: 'only-on-failure',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findBrowser() },
  },
  webServer,
});
