import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { watchForFaults } from './faults';
import { needsFreshPage, SharedPage } from './shared-page';

export { expect };

type Point = { x: number; y: number };

export async function centre(locator: Locator): Promise<Point> {
  const box = (await locator.boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The page as a user handles it: with the pointer and the keyboard. */
export class Designer {
  readonly canvas;
  readonly inspector;
  readonly problems;
  readonly cards;
  readonly edges;
  readonly editor;
  private lastDownloadAt = 0;

  constructor(readonly page: Page) {
    this.canvas = page.locator('.react-flow');
    this.inspector = page.getByRole('region', { name: 'Inspector' });
    this.problems = page.getByRole('region', { name: 'Problems' });
    this.cards = page.locator('.react-flow__node');
    this.edges = page.locator('.react-flow__edge');
    this.editor = page.getByRole('tabpanel').locator('.monaco-editor').first();
  }

  private async load() {
    if (!this.page.url().startsWith('http')) await this.page.goto('./');
  }

  async start(button: string) {
    await this.load();
    await this.page.getByRole('button', { name: button }).click();
    await this.settled();
  }

  async open(...paths: string[]) {
    await this.choose(paths);
  }

  async openText(text: string, name = 'test.at') {
    await this.choose([{ name, mimeType: 'text/plain', buffer: Buffer.from(text) }]);
  }

  private async choose(files: Parameters<Locator['setInputFiles']>[0] & unknown[]) {
    await this.load();
    const [old] = await this.page.locator('.workspace').elementHandles();
    await this.page.locator('#file-picker').setInputFiles(files);
    await old?.waitForElementState('hidden');
    await old?.dispose();
    await this.settled();
  }

  /** Until layout, checks and autosave have caught up. This looks in every frame, where `expect` pauses for up to 0.5 s. */
  async settled() {
    const isSettled = () =>
      document.querySelector('.react-flow')?.checkVisibility() &&
      !document.querySelector('.canvas-pane')?.textContent.includes('Laying out…') &&
      !document.querySelector('[aria-busy="true"]');
    await this.page.waitForFunction(isSettled, undefined, { timeout: 60_000 });
  }

  card(name: string) {
    return this.cards.filter({ has: this.page.locator('.card-name').getByText(name, { exact: true }) });
  }

  edge(from: string, to: string) {
    return this.page.getByRole('group', { name: new RegExp(`^Edge from ${from} to ${to}(,|$)`) });
  }

  /** The inspector opens by itself only on a selection. */
  async showInspector() {
    const button = this.page.getByRole('button', { name: 'Inspector pane' });
    if ((await button.getAttribute('aria-pressed')) !== 'true') await button.click();
  }

  field(label: string) {
    return this.inspector.getByLabel(label, { exact: true });
  }

  /** A point of the canvas, in shares of its width and height. */
  async spot(x: number, y: number) {
    const box = (await this.canvas.boundingBox())!;
    return { x: box.x + box.width * x, y: box.y + box.height * y };
  }

  /** The middle of an edge's line. */
  pointOn(edge: Locator) {
    return edge.locator('.react-flow__edge-path').evaluate((path: SVGPathElement) => {
      const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM()!);
      return { x, y };
    });
  }

  async clickEdge(edge: Locator) {
    const { x, y } = await this.pointOn(edge);
    await this.page.mouse.click(x, y);
  }

  async drag(from: Locator | Point, to: Locator | Point) {
    const start = 'x' in from ? from : await centre(from);
    const end = 'x' in to ? to : await centre(to);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(start.x + 4, start.y + 4);
    await this.page.mouse.move(end.x, end.y, { steps: 5 });
    await this.page.mouse.up();
    // The canvas ignores clicks from the end of a drag until its next timer.
    await this.afterTimers();
  }

  /** On a new card, or in the picker. */
  async typeName(name: string) {
    const picker = this.page.getByRole('combobox', { name: /^(Add after|Add before|Insert between) / });
    await expect(this.page.getByLabel('Node name').or(picker)).toBeFocused();
    await this.page.keyboard.type(name);
    await this.page.keyboard.press('Enter');
    await expect(this.card(name)).toBeVisible();
  }

  async tabTo(target: Locator, key = 'Tab') {
    for (let presses = 0; presses < 30 && !(await target.evaluate((element) => element.matches(':focus'))); presses++) {
      await this.page.keyboard.press(key);
    }
    await expect(target).toBeFocused();
  }

  async addNode(kind: string, name: string, at: Point) {
    await this.drag(this.page.getByRole('button', { name: kind, exact: true }), at);
    await this.typeName(name);
  }

  connect(from: string, to: string | Point) {
    return this.drag(
      this.card(from).locator('.react-flow__handle.source'),
      typeof to === 'string' ? this.card(to) : to,
    );
  }

  /** Puts the cursor of the visible editor at the end of a line. */
  async goToLine(line: number) {
    // Measured from the editor, since its lines may be scrolled sideways.
    await this.editor.click({ position: { x: 80, y: 20 } });
    await this.page.keyboard.press('Control+g');
    await this.page.keyboard.type(`${line}:9999`);
    await expect(this.page.locator('.quick-input-list')).toContainText(`line ${line}`);
    await this.page.keyboard.press('Enter');
    await expect(this.page.locator('.quick-input-widget:visible')).toHaveCount(0);
    // Monaco learns from a timer that the box has lost the focus, and until then takes Enter as meant for it.
    await this.afterTimers();
  }

  /** The browser takes input ahead of a timer that is due, so a test can be quicker than any user. */
  private afterTimers() {
    return this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  /** Chromium drops downloads past ten a second. */
  private async download(trigger: () => Promise<unknown>) {
    await sleep(Math.max(0, this.lastDownloadAt + 110 - Date.now()));
    const [download] = await Promise.all([this.page.waitForEvent('download'), trigger()]);
    this.lastDownloadAt = Date.now();
    return download;
  }

  async downloaded(trigger: () => Promise<unknown>) {
    const download = await this.download(trigger);
    return readFileSync(await download.path(), 'utf8');
  }

  /** Each file's exact text as Save gives it, the main file first. */
  async files() {
    const download = await this.download(() => this.page.keyboard.press('Control+s'));
    const [name, bytes] = [download.suggestedFilename(), readFileSync(await download.path())];
    const files = Object.entries(name.endsWith('.zip') ? unzipSync(bytes) : { [name]: bytes });
    return Object.fromEntries(files.map(([path, content]) => [path, Buffer.from(content).toString()]));
  }

  async text() {
    return Object.values(await this.files())[0]!;
  }

  /** Each card's place in the diagram, in the order of the text. */
  positions() {
    return this.cards.evaluateAll((cards) => cards.map((card) => card.style.transform));
  }
}

/** For a test that needs a page of its own, which has loaded nothing yet. It fails on any of `watchForFaults`. */
export const freshTest = base.extend<{ designer: Designer }>({
  designer: async ({ page }, provide) => {
    const takeFaults = watchForFaults(page.context());
    await provide(new Designer(page));
    expect(takeFaults()).toEqual([]);
  },
});

/** For all other tests. They take turns on one page, and fail on the same faults. A failure ends the page's worker. */
export const test = base.extend<{ designer: Designer }, { kept: { shared?: SharedPage } }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads from the pattern which fixtures are needed.
  kept: [({}, provide) => provide({}), { scope: 'worker' }],
  page: async ({ browser, kept }, provide, { errors }) => {
    const shared = (kept.shared ??= await SharedPage.open(browser));
    await provide(shared.page);
    if (errors.length > 0 || !(await shared.reset())) {
      kept.shared = undefined;
      await shared.page.context().close();
    }
    expect(shared.takeFaults()).toEqual([]);
  },
  context: ({ page }, provide) => provide(page.context()),
  designer: ({ page }, provide) => provide(new Designer(page)),
});
// The page is made once, with the options of the test that comes first.
test.use = needsFreshPage;
