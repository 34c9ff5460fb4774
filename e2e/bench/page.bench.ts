import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test, type Page } from '@playwright/test';
import ELK from 'elkjs';
import { build, preview } from 'vite';
import { read } from '../../src/core/document/read';
import { autoLayout } from '../../src/core/diagram/auto-layout';
import { diagramOf } from '../../src/core/diagram/diagram';
import { Designer } from '../support/designer';
import { FORMAT_IDS, FORMATS, generatedAt } from './graphs';
import {
  burstTimes,
  dataMegabytes,
  frameTime,
  heapMegabytes,
  IS_LONG_RUN,
  keyTimes,
  loadAgentopology,
  median,
  ONLY_IN_LONG_RUN,
  percentile,
  report,
  SIZES,
  visualizerPage,
} from './measure';
import { open } from './open';

const PANE = '.react-flow__pane';
const UNCAPPED = ['--disable-frame-rate-limit', '--disable-gpu-vsync'];
const pressesFor = (size: number) => (size > 1000 ? 20 : 100);
const PRESSES_BESIDE_MIRROR = 20;
const runsFor = (size: number) => (size > 1000 ? 1 : 3);

async function pressed(page: Page, keys: string[]) {
  const times = [];
  for (const key of keys) {
    times.push(await keyTimes(page, key));
    await page.waitForTimeout(120);
  }
  const p95 = (name: keyof (typeof times)[number]) =>
    percentile(
      times.map((time) => time[name]),
      0.95,
    );
  return { first: times[0], shown: p95('shown'), checked: p95('checked'), mirrored: p95('mirrored') };
}

/** Typing goes into the name of a node in the middle, which changes the canvas and the findings. */
async function goIntoName(designer: Designer, text: string, size: number) {
  const line = text.slice(0, text.search(new RegExp(`(agent |"name": ")\\w+-${size / 2}\\b`))).split('\n').length;
  await designer.goToLine(line);
  await designer.page.keyboard.press('ArrowLeft');
  await designer.page.keyboard.press('ArrowLeft');
  await expect(designer.page.locator('.react-flow__node.selected')).toBeVisible();
}

/** The text of the other format is generated, so the name is searched for. */
async function goIntoMirroredName({ editor, page }: Designer, name: string) {
  const declaration = (await page.getByRole('tab', { name: 'JSON', selected: true }).count()) ? '"name": "' : 'agent ';
  await editor.click({ position: { x: 80, y: 20 } });
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Control+f');
  await page.keyboard.insertText(declaration + name);
  await expect(editor.locator('.matchesCount')).toContainText('1 of');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.react-flow__node.selected .card-name')).toHaveText(name);
}

const inTurns = (a: string, b: string, count: number) =>
  Array.from({ length: count }, (_, index) => (index % 2 ? b : a));

/** The same gestures and keys while the other format's tab is shown. The keys are typed into it. */
async function besideMirror(designer: Designer, name: string) {
  const { page } = designer;
  await designer.page.getByRole('tablist', { name: 'Format' }).getByRole('tab', { selected: false }).click();
  await expect(page.locator('.mirror .monaco-editor')).toBeVisible();
  await designer.settled();
  await page.waitForTimeout(1000);
  await goIntoMirroredName(designer, name);
  const typing = await pressed(page, inTurns('x', 'Backspace', PRESSES_BESIDE_MIRROR));
  await page.locator('.react-flow__node.selected').focus();
  const gesture = await pressed(page, inTurns('Control+d', 'Control+z', PRESSES_BESIDE_MIRROR));
  return {
    'key shown p95': typing.shown,
    'key checked p95': typing.checked,
    'first key checked': typing.first.checked,
    'gesture to canvas p95': gesture.shown,
    'gesture to text p95': gesture.mirrored,
    'first gesture to text': gesture.first.mirrored,
  };
}

for (const format of FORMAT_IDS) {
  const { ending, generate } = FORMATS[format];
  for (const size of SIZES) {
    test(`the page: ${format} ${size}`, async ({ browser }) => {
      const text = generate(size);
      const opened = [];
      for (let run = 0; run < runsFor(size); run++) {
        await opened.at(-1)?.page.close();
        opened.push(await open(browser, `sample.${ending}`, text));
      }
      const { page } = opened.at(-1)!;
      const designer = new Designer(page);
      await expect(designer.editor).toBeVisible();
      await designer.settled();
      await page.waitForTimeout(2000);
      const [pan, zoom] = [await frameTime(page, PANE, 'drag'), await frameTime(page, PANE, 'zoom')];

      await goIntoName(designer, text, size);
      const typing = await pressed(page, inTurns('x', 'Backspace', pressesFor(size)));
      const burst = await burstTimes(page, inTurns('x', 'Backspace', 40));
      await designer.settled();
      const drag = await frameTime(page, '.react-flow__node.selected', 'drag');
      await page.locator('.react-flow__node.selected').focus();
      const gesture = await pressed(page, inTurns('Control+d', 'Control+z', pressesFor(size)));
      report(`${format} ${size}`, {
        'open ms': median(opened.map(({ total }) => total)),
        'longest frame': median(opened.map(({ longestFrame }) => longestFrame)),
        pan,
        zoom,
        drag,
        'key shown p95': typing.shown,
        'key checked p95': typing.checked,
        'first key checked': typing.first.checked,
        'burst shown p95': percentile(burst, 0.95),
        'gesture p95': gesture.shown,
        'first gesture': gesture.first.shown,
        'heap MB': await heapMegabytes(page),
      });
      const [neighbour] = new RegExp(`\\w+-${size / 2 + 1}\\b`).exec(text)!;
      report(`${format} ${size}, other tab`, await besideMirror(designer, neighbour));
      await page.close();
    });
  }
}

test('the heap over 500 edits', async ({ browser }) => {
  test.skip(!IS_LONG_RUN, ONLY_IN_LONG_RUN);
  const { page } = await open(browser, 'sample.at', generatedAt(100));
  await goIntoName(new Designer(page), generatedAt(100), 100);
  const afterEdits = async (edits: number) => {
    for (const key of inTurns('x', 'Backspace', edits)) await keyTimes(page, key);
    return { 'heap MB': await heapMegabytes(page), 'without code': await dataMegabytes(page) };
  };
  report('at 100, after 100 edits', await afterEdits(100));
  report('after 500 more', await afterEdits(500));
  await page.close();
});

test('the first load', async ({ page }) => {
  const paths = ['index.html', ...new Set(readFileSync('dist/page/index.html', 'utf8').match(/assets\/[^"]+/g))];
  // Nothing else is let through, to show that the canvas works with these alone.
  await page.route('**/assets/**', (route) =>
    paths.some((path) => route.request().url().endsWith(path)) ? route.continue() : undefined,
  );
  await page.goto('./', { waitUntil: 'commit' });
  await page.getByRole('button', { name: 'Start blank' }).click();
  const designer = new Designer(page);
  await designer.addNode('Agent', 'first', await designer.spot(0.5, 0.2));
  await designer.connect('first', await designer.spot(0.5, 0.6));
  await designer.typeName('second');
  await expect(designer.edges).toHaveCount(1);
  report('first load', {
    'gzip kB': paths.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/page/${path}`)).length, 0) / 1000,
  });
});

// Frames are not held to 60 a second here, since a step of ours takes less than one of those.
test('pan and zoom against stock React Flow', async ({ playwright, launchOptions }, { outputDir }) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: UNCAPPED });
  const steps = async (page: Page) => ({
    pan: await frameTime(page, PANE, 'drag'),
    zoom: await frameTime(page, PANE, 'zoom'),
  });
  const config = {
    configFile: false,
    root: 'e2e/bench/stock',
    logLevel: 'silent',
    build: { outDir: outputDir },
  } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  for (const size of SIZES) {
    const diagram = diagramOf(read({ format: 'at', text: generatedAt(size), files: new Map() }).topology);
    const { positions } = await autoLayout(diagram, 'down', (graph) => new ELK().layout(graph));
    const nodes = diagram.cards.map(({ key, name }) => ({
      id: key,
      position: positions.get(key),
      data: { label: name },
    }));
    const edges = diagram.lines.map(({ key, source, target, label }) => ({
      id: key,
      source,
      target,
      label: label?.rows[0],
    }));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls!.local[0]);
    await page.evaluate((graph) => window.show(graph), { nodes, edges });
    await expect(page.locator('.react-flow__edge')).toHaveCount(edges.length);
    await page.waitForTimeout(2000);
    report(`stock ${size}`, await steps(page));
    await page.close();

    const { page: ours } = await open(browser, 'sample.at', generatedAt(size));
    await new Designer(ours).settled();
    await ours.waitForTimeout(2000);
    report(`ours ${size}`, await steps(ours));
    await ours.close();
  }
  await browser.close();
  await server.close();
});

test('the visualizer of AgenTopology', async ({ browser }) => {
  const reference = await loadAgentopology();
  test.skip(!reference, 'AGENTOPOLOGY names no installed package');
  for (const size of SIZES.filter((count) => count <= 1000)) {
    const times = [];
    for (let run = 0; run < runsFor(size); run++) {
      const page = await browser.newPage();
      const start = performance.now();
      await page.setContent(visualizerPage(reference, generatedAt(size)), { timeout: 0 });
      await page.locator('.node-group').first().waitFor({ state: 'attached' });
      await page.evaluate(() => new Promise(requestAnimationFrame));
      times.push(performance.now() - start);
      await page.close();
    }
    report(`visualizer ${size}`, { 'open ms': median(times) });
  }
});
