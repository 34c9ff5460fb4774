import { isDeepStrictEqual } from 'node:util';
import { expect, type Browser, type CDPSession, type Page } from '@playwright/test';
import { OVERLAYS } from '../../src/app/ui/focus';
import { usePreferences } from '../../src/app/ui/preferences';
import { watchForFaults } from './faults';

const FIRST_PREFERENCES = usePreferences.getInitialState();

/** Stands in for each call that would change the page for the tests that follow. */
export function needsFreshPage(): never {
  throw new Error('This would change the page that the tests share. Declare the test with `freshTest`.');
}

/** What a test has left behind. It runs in the page. */
function leftovers(overlays: string) {
  const has = (selector: string) => document.querySelector(selector) !== null;
  const isScripted = (value: unknown) => typeof value === 'function' && !String(value).includes('[native code]');
  return {
    hasOverlay: has(overlays),
    hasDocument: has('.header[data-has-document]'),
    hasEditingView: has('.app'),
    hasTabs: has('.document-tabs'),
    hasReplacedFunction: [window, Math, URL].some((owner) =>
      Object.values(Object.getOwnPropertyDescriptors(owner)).some(({ value }) => isScripted(value)),
    ),
    preferences: JSON.parse(localStorage.getItem('topology-designer:preferences') ?? '{}').state,
  };
}

/** It runs in the page, which lets go of its database when asked to and opens a new one. */
async function forgetEverything() {
  localStorage.clear();
  sessionStorage.clear();
  (document.activeElement as HTMLElement).blur();
  for (const dismiss of document.querySelectorAll<HTMLElement>('.notice button')) dismiss.click();
  await navigator.clipboard.writeText('');
  await new Promise((resolve) => indexedDB.deleteDatabase('topology-designer').addEventListener('success', resolve));
  // The list of recent documents is read again when the window gets the focus.
  dispatchEvent(new Event('focus'));
}

/**
 * A page that stays loaded from test to test, since starting it, ELK, Monaco and the workers takes longer than most
 * tests do. Each test finds it on the start screen, with empty storage.
 */
export class SharedPage {
  private readonly address;
  private readonly viewport;
  private readonly sessions: CDPSession[] = [];

  private constructor(
    readonly page: Page,
    readonly takeFaults: () => string[],
  ) {
    this.address = page.url();
    this.viewport = page.viewportSize()!;
    const context = page.context();
    const newSession = context.newCDPSession.bind(context);
    context.newCDPSession = async (target) => {
      const session = await newSession(target);
      this.sessions.push(session);
      return session;
    };
  }

  static async open(browser: Browser) {
    const context = await browser.newContext();
    const takeFaults = watchForFaults(context);
    const page = await context.newPage();
    await page.goto('./');
    await page.locator('.welcome').waitFor();
    for (const target of [page, context]) target.addInitScript = target.route = needsFreshPage;
    return new SharedPage(page, takeFaults);
  }

  /** Tidies up after a test. False if something is left that the next test could notice. */
  async reset() {
    const { page } = this;
    // What a session has emulated ends with it.
    for (const session of this.sessions.splice(0)) await session.detach();
    for (const tab of page.context().pages()) if (tab !== page) await tab.close();
    if (page.isClosed() || page.url().split('#')[0] !== this.address) return false;
    await Promise.all(['Control', 'Shift', 'Alt'].map((key) => page.keyboard.up(key)));
    // The File menu is not there at a phone's width.
    if (!isDeepStrictEqual(page.viewportSize(), this.viewport)) await page.setViewportSize(this.viewport);
    if (!(await this.closeDocument())) return false;
    await Promise.all([
      page.mouse.move(0, 0),
      page.emulateMedia({ colorScheme: 'light', reducedMotion: 'no-preference' }),
      page.evaluate(forgetEverything),
    ]);
    await expect(page.locator(`.notice, .tip, .recent, ${OVERLAYS}, [data-theme="dark"]`)).toHaveCount(0);
    return true;
  }

  private async closeDocument() {
    const { page } = this;
    const left = await page.evaluate(leftovers, OVERLAYS);
    const preferences = { ...FIRST_PREFERENCES, ...left.preferences };
    const hasOtherPreferences = !isDeepStrictEqual({ ...preferences, showInspector: false }, FIRST_PREFERENCES);
    if (left.hasTabs || left.hasReplacedFunction || hasOtherPreferences) return false;
    // Opening a file closes any dialog, and is the way out of a shared link.
    if (left.hasOverlay || !left.hasEditingView) {
      const buffer = Buffer.from('topology tidy : [] {}');
      await page.locator('#file-picker').setInputFiles({ name: 'tidy.at', mimeType: 'text/plain', buffer });
      await page.locator('.file-name', { hasText: 'tidy.at' }).waitFor();
    } else if (!left.hasDocument) return !preferences.showInspector;
    if (preferences.showInspector) {
      const button = page.getByRole('button', { name: 'Inspector pane' });
      if ((await button.getAttribute('aria-pressed')) !== 'true') return false;
      await button.press('Enter');
    }
    await page.locator('.header button', { hasText: /^File$/ }).press('Enter');
    // A write that is still under way would outlast the emptying of storage.
    await page.waitForFunction(() => document.querySelector('.save-status[aria-busy="false"]') !== null);
    await page.locator('[role="menuitem"]', { hasText: 'recent documents' }).press('Enter');
    await page.waitForFunction(() => document.querySelector('.welcome') !== null);
    return true;
  }
}
