import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const WITH_WINDOWS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

export const isRootOnDebian = () =>
  process.getuid?.() === 0 &&
  existsSync('/etc/os-release') &&
  /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

/** The path of a program on PATH, or undefined. */
export const findProgram = (program) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/** The browser named by CHROMIUM_PATH, else the first on PATH, else undefined (Playwright's own). */
const firstOf = (programs) => process.env.CHROMIUM_PATH || programs.map(findProgram).find(Boolean);

/** The headless shell is Chromium without its windows and toolbars, and runs a test in two thirds of the time. */
export const findBrowser = () => firstOf(['chromium-headless-shell', ...WITH_WINDOWS]);

/** The browser as users have it, for measuring. */
export const findWholeBrowser = () => firstOf(WITH_WINDOWS);
