import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';

export const SIZES = (process.env.BENCH_SIZES ?? '100,1000').split(',').map(Number);
/** A size past 1,000 also turns on the other measures that take minutes. */
export const IS_LONG_RUN = SIZES.some((size) => size > 1000);
export const ONLY_IN_LONG_RUN = 'BENCH_SIZES has no size past 1000';

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values: number[]) => percentile(values, 0.5);

/** The median of each figure over several runs. */
export const medians = (runs: Record<string, number>[]) =>
  Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));

export function report(subject: string, figures: Record<string, number>) {
  const shown = Object.entries(figures).map(
    ([name, value]) => `${name} ${value < 100 ? value.toFixed(1) : Math.round(value)}`,
  );
  console.log(`${subject.padEnd(26)} ${shown.join(' | ')}`);
}

/** The median time of each piece of work, taken in turns after a warm-up. */
export function timed<Name extends string>(works: Record<Name, () => unknown>, runs: number) {
  const entries = Object.entries<() => unknown>(works).map(([name, work]) => ({ name, work, times: [] as number[] }));
  for (let run = -3; run < runs; run++) {
    for (const { work, times } of entries) {
      const start = performance.now();
      work();
      if (run >= 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** The `agentopology` package in the folder that AGENTOPOLOGY names, if it names one. */
export const loadAgentopology = async () =>
  process.env.AGENTOPOLOGY ? import(pathToFileURL(join(process.env.AGENTOPOLOGY, 'dist/index.js')).href) : undefined;

/** The page that AgenTopology's visualizer writes, without its web fonts, which are not to be fetched or waited for. */
export const visualizerPage = (reference: Awaited<ReturnType<typeof loadAgentopology>>, text: string): string =>
  reference.generateVisualization(reference.parse(text)).replace(/<link [^>]*https:[^>]*>/g, '');

/** The median time from frame to frame while each frame gets one step of a gesture on the element. */
export async function frameTime(page: Page, selector: string, gesture: 'drag' | 'zoom') {
  const times = await page
    .locator(selector)
    .first()
    .evaluate(async (target, kind) => {
      const box = target.getBoundingClientRect();
      const start = { x: box.left + box.width / 2, y: box.top + Math.min(box.height / 2, 40) };
      const at = (step: number) => ({
        bubbles: true,
        cancelable: true,
        view: window,
        buttons: 1,
        clientX: start.x + 3 * Math.min(step, 40 - step),
        clientY: start.y + Math.min(step, 40 - step),
      });
      const frame = () => new Promise<number>((resolve) => requestAnimationFrame(() => resolve(performance.now())));
      if (kind === 'drag') target.dispatchEvent(new MouseEvent('mousedown', at(0)));
      const stamps = [await frame()];
      for (let step = 1; step <= 30; step++) {
        target.dispatchEvent(
          kind === 'drag'
            ? new MouseEvent('mousemove', at(step))
            : new WheelEvent('wheel', { ...at(0), ctrlKey: true, deltaY: step <= 15 ? 20 : -20 }),
        );
        stamps.push(await frame());
      }
      if (kind === 'drag') target.dispatchEvent(new MouseEvent('mouseup', at(30)));
      return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
    }, gesture);
  return median(times);
}

/** Gives the page `painted()`, the time at which its next frame has been painted. */
export const watchFrames = (page: Page) =>
  page.addInitScript(() => {
    window.afterThisFrame = () =>
      new Promise<number>((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
      });
    window.painted = () => new Promise(requestAnimationFrame).then(window.afterThisFrame);
  });

/**
 * From a real key press to the next painted frame, to the frame that shows the selected card's new name and the
 * findings, and to the frame in which the other format's tab, if it is shown, has caught up with the card.
 */
export async function keyTimes(page: Page, key: string) {
  const watch = await page.evaluateHandle(() => {
    const { painted } = window;
    const problems = document.querySelector('[aria-label="Problems"]')!;
    const selected = () => document.querySelector('.react-flow__node.selected .card-name')?.textContent;
    const before = selected();
    const nodes = document.querySelector('.react-flow__nodes')!;
    const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['class'] };
    const checked = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (selected() === before || problems.getAttribute('aria-busy') === 'true') return;
        observer.disconnect();
        resolve(painted());
      });
      observer.observe(problems, { attributeFilter: ['aria-busy'] });
      observer.observe(nodes, changes);
    });
    const mirror = document.querySelector('.mirror');
    const mirrored = new Promise<number>((resolve) => {
      if (!mirror) return resolve(NaN);
      const observer = new MutationObserver(() => {
        if (selected() === before || mirror.ariaBusy === 'true') return;
        observer.disconnect();
        resolve(painted());
      });
      observer.observe(mirror, { attributeFilter: ['aria-busy'] });
      observer.observe(nodes, changes);
    });
    const listening = new AbortController();
    const result = new Promise<{ shown: number; checked: number; mirrored: number }>((resolve) => {
      const onKey = async ({ key: name, timeStamp }: KeyboardEvent) => {
        if (name === 'Control') return;
        listening.abort();
        resolve({
          shown: (await painted()) - timeStamp,
          checked: (await checked) - timeStamp,
          mirrored: (await mirrored) - timeStamp,
        });
      };
      addEventListener('keydown', (event) => void onKey(event), { capture: true, signal: listening.signal });
    });
    return { result };
  });
  await page.keyboard.press(key);
  const times = await watch.evaluate(({ result }) => result);
  await watch.dispose();
  return times;
}

/** From each key to the next painted frame, while keys come ten to a second whether or not the page is ready. */
export async function burstTimes(page: Page, keys: string[]) {
  const watch = await page.evaluateHandle(() => {
    const times: Promise<number>[] = [];
    const onKey = ({ timeStamp }: KeyboardEvent) => times.push(window.painted().then((time) => time - timeStamp));
    addEventListener('keydown', onKey, { capture: true });
    return { times, stop: () => removeEventListener('keydown', onKey, { capture: true }) };
  });
  const presses = [];
  for (const key of keys) {
    presses.push(page.keyboard.down(key), page.keyboard.up(key));
    await setTimeout(100);
  }
  await Promise.all(presses);
  return watch.evaluate(({ times, stop }) => {
    stop();
    return Promise.all(times);
  });
}

export async function heapMegabytes(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return usedSize / 1e6;
}

/** What a heap snapshot holds, apart from compiled code, which grows for as long as the engine goes on optimising. */
export async function dataMegabytes(page: Page) {
  const session = await page.context().newCDPSession(page);
  const chunks: string[] = [];
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  await session.detach();
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const fields: string[] = snapshot.meta.node_fields;
  const [type, size] = [fields.indexOf('type'), fields.indexOf('self_size')];
  const code = snapshot.meta.node_types[type].indexOf('code');
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) if (nodes[at + type] !== code) bytes += nodes[at + size];
  return bytes / 1e6;
}
