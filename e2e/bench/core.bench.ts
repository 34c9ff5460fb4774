import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { test } from '@playwright/test';
import { build } from 'vite';
import { FORMAT_IDS, generatedAt } from './graphs';
import { IS_LONG_RUN, loadAgentopology, median, ONLY_IN_LONG_RUN, report, SIZES, timed } from './measure';

const OUT_DIR = 'test-results/core';
const ENTRY = pathToFileURL(`${OUT_DIR}/core-entry.js`).href;

let core: typeof import('./core-entry');

// Bundled as the command is, since the test runner's own transform makes the code slower.
test.beforeAll(async () => {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'silent',
    build: { ssr: 'e2e/bench/core-entry.ts', outDir: OUT_DIR },
  });
  core = await import(ENTRY);
});

test('reading and checking', async () => {
  const reference = await loadAgentopology();
  for (const format of FORMAT_IDS) {
    for (const size of SIZES) {
      const text = generatedAt(size);
      const theirs = reference &&
        format === 'at' && { 'AgenTopology ms': () => reference.validate(reference.parse(text)) };
      const works = { 'read and check ms': core.jobsOn(format, size).check, ...theirs };
      report(`${format} ${size}`, timed(works, size > 1000 ? 9 : 101));
    }
  }
});

/** How far one run of a job raises the heap of a new process, at its highest. */
function peakGrowth(format: string, size: number, job: string) {
  const script = `
    import { GCProfiler } from 'node:v8';
    const run = (await import(${JSON.stringify(ENTRY)})).jobsOn('${format}', ${size}).${job};
    const profiler = new GCProfiler();
    gc();
    const before = process.memoryUsage().heapUsed;
    profiler.start();
    run();
    gc();
    const peaks = profiler.stop().statistics.map(({ beforeGC }) => beforeGC.heapStatistics.usedHeapSize);
    process.stdout.write(String(Math.max(...peaks) - before));`;
  // With its usual young generation, Node's own slack would hide what a small job needs.
  const flags = ['--expose-gc', '--max-semi-space-size=1', '--input-type=module'];
  const once = () => Number(execFileSync(process.execPath, [...flags, '-e', script], { encoding: 'utf8' }));
  return median([once(), once(), once()]);
}

/** Ten small runs are held against one large, so that each side pays for its own garbage. */
const tenTimes = (work: () => unknown) => () => Array.from({ length: 10 }, () => void work());

test('ten times the input in one place', () => {
  for (const [job, size] of [
    ['gates on one edge', 500],
    ['values of an enum', 2000],
  ] as const) {
    const [small, large] = [core.JOBS_IN_ONE_PLACE[job](size), core.JOBS_IN_ONE_PLACE[job](10 * size)];
    const times = timed({ tenSmall: tenTimes(small), large }, 7);
    report(`${10 * size} over ${size} ${job}`, { time: (10 * times.large) / times.tenSmall, 'large ms': times.large });
  }
});

test('ten times the input', () => {
  test.skip(!IS_LONG_RUN, ONLY_IN_LONG_RUN);
  for (const format of FORMAT_IDS) {
    const [small, large] = [core.jobsOn(format, 500), core.jobsOn(format, 5000)];
    for (const job of Object.keys(small)) {
      const tenSmall = tenTimes(small[job]);
      const times = timed({ tenSmall, large: large[job] }, job === 'check' || job === 'write' ? 21 : 7);
      report(`${format} ${job}, 5000 over 500`, {
        time: (10 * times.large) / times.tenSmall,
        memory: peakGrowth(format, 5000, job) / peakGrowth(format, 500, job),
      });
    }
  }
});
