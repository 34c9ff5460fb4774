import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Browser } from '@playwright/test';
import { corpusText, hasCorpus } from '../../src/core/testing/corpus';
import { test } from '../support/served';
import { generatedAt } from './graphs';
import { loadAgentopology, medians, report, visualizerPage, watchFrames } from './measure';

const RUNS = 5;
const WATCHED_MS = 2000;

/**
 * In a new page with an empty cache: from the start of navigation to the first painted frame that has `cards`, and the
 * furthest that one of them is from its place, on screen, in any frame of the next two seconds.
 */
async function navigate(browser: Browser, address: string, cards: string) {
  const page = await browser.newPage();
  await watchFrames(page);
  await page.addInitScript(
    ({ selector, watched }) => {
      const places = () => [...document.querySelectorAll(selector)].map((card) => card.getBoundingClientRect());
      async function watch() {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        // The frame that is being made has the cards.
        const painted = await window.afterThisFrame();
        const first = places();
        let jump = 0;
        while ((await window.painted()) < painted + watched)
          jump = Math.max(jump, ...places().map(({ x, y }, at) => Math.hypot(x - first[at].x, y - first[at].y)));
        return { 'picture ms': painted, 'jump px': jump };
      }
      window.navigated = watch();
    },
    { selector: cards, watched: WATCHED_MS },
  );
  await page.goto(address);
  const figures = await page.evaluate(() => window.navigated);
  await page.close();
  return figures;
}

test('a small served file', async ({ browser, disk }) => {
  const [name, text] = hasCorpus
    ? ['kitchen-sink.at', corpusText('at/files/kitchen-sink.at')]
    : ['13-agents.at', generatedAt(13)];
  disk.write(name, text);
  const address = await disk.serve(name);
  const reference = await loadAgentopology();
  if (reference) writeFileSync(disk.path('theirs.html'), visualizerPage(reference, text));
  const [ours, theirs] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await navigate(browser, address, '.canvas:not([data-dimmed]) .react-flow__node'));
    if (reference) theirs.push(await navigate(browser, pathToFileURL(disk.path('theirs.html')).href, '.node-group'));
  }
  report(`served ${name}`, { ...medians(ours), 'jump px': Math.max(...ours.map((run) => run['jump px'])) });
  if (reference) report(`visualizer ${name}`, { 'picture ms': medians(theirs)['picture ms'] });
});
