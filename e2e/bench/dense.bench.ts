import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from '@playwright/test';
import { denseAt } from './graphs';
import { IS_LONG_RUN, ONLY_IN_LONG_RUN, report } from './measure';
import { open } from './open';

/** Agents and edges. The first two are about the densest that ELK gets, and the last is at the limit on edges. */
const CASES = [
  [12, 30],
  [40, 45],
  [30, 200],
  [60, 395],
  [60, 401],
  [1000, 6000],
  [1000, 20_000],
  [1000, 100_000],
] as const;

function commandTime(path: string, format: string) {
  const start = performance.now();
  execFileSync(process.execPath, ['dist/cli/main.js', 'convert', path, '--to', format], { stdio: 'ignore' });
  return performance.now() - start;
}

for (const [agents, edges] of CASES) {
  test(`a dense graph: ${agents} agents, ${edges} edges`, async ({ browser }, { outputDir }) => {
    test.skip(edges > 10_000 && !IS_LONG_RUN, ONLY_IN_LONG_RUN);
    mkdirSync(outputDir, { recursive: true });
    for (const isTangled of [false, true]) {
      const [path, text] = [`${outputDir}/dense.at`, denseAt(agents, edges, isTangled)];
      writeFileSync(path, text);
      const { page, total } = await open(browser, 'dense.at', text);
      await page.close();
      report(`${agents} agents, ${edges} edges${isTangled ? ', loops and conditions' : ''}`, {
        'open ms': total,
        'convert to SVG ms': commandTime(path, 'svg'),
        'the same with no layout, to DOT': commandTime(path, 'dot'),
      });
    }
  });
}
