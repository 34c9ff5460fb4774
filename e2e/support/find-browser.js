import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const WITH_WINDOWS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** The browser named by CHROMIUM_PATH, else the first on PATH, else undefined (Playwright's own). */
function firstOf(programs) {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const folders = (process.env.PATH ?? '').split(delimiter);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
}

/** The headless shell is Chromium without its windows and toolbars, and runs a test in two thirds of the time. */
export const findBrowser = () => firstOf(['chromium-headless-shell', ...WITH_WINDOWS]);

/** The browser as users have it, for measuring. */
export const findWholeBrowser = () => firstOf(WITH_WINDOWS);
