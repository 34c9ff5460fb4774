import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: '*.job.ts',
  outputDir: '../../test-results/other-browsers',
  timeout: 300_000,
  expect: { timeout: 60_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
