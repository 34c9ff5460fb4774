import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { test } from '@playwright/test';
import { build } from 'vite';
import { FORMATS, loadAgentopology, report, SIZES, timed } from './measure';

let core: typeof import('./core-entry');
const readAs = (format: 'at' | 'barnum', text: string) => core.read({ format, text, files: new Map() });

// Bundled as the command is, since the test runner's own transform makes the code slower.
test.beforeAll(async () => {
  const outDir = 'test-results/core';
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'silent',
    build: { ssr: 'e2e/bench/core-entry.ts', outDir },
  });
  core = await import(pathToFileURL(`${outDir}/core-entry.js`).href);
});

test('reading and checking', async () => {
  const reference = await loadAgentopology();
  for (const { format, generate } of FORMATS) {
    for (const size of SIZES) {
      const text = generate(size);
      const theirs = reference &&
        format === 'at' && { 'AgenTopology ms': () => reference.validate(reference.parse(text)) };
      report(
        `${format} ${size}`,
        timed({ 'read and check ms': () => core.check(readAs(format, text)), ...theirs }, size > 1000 ? 5 : 31),
      );
    }
  }
});

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak "+process.resourceUsage().maxRSS))';

function peakMegabytes(...args: string[]) {
  const { stderr } = spawnSync(process.execPath, ['--import', PRINT_PEAK, 'dist/cli/main.js', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  return Number(/peak (\d+)\s*$/.exec(stderr)![1]) / 1000;
}

// oxlint-disable-next-line no-empty-pattern -- Playwright insists on the pattern.
test('ten times the input', ({}, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  for (const { format, ending, generate } of FORMATS) {
    const other = format === 'at' ? 'barnum' : 'at';
    const [small, large] = [500, 5000].map((size) => {
      const texts = [generate(size), generate(size).replaceAll('-250', '-250b')];
      const [old, now] = texts.map((text, index) => {
        writeFileSync(`${outputDir}/${index}.${ending}`, text);
        return `${outputDir}/${index}.${ending}`;
      });
      const fresh = (index = 0) => readAs(format, texts[index]);
      const { key } = fresh().topology.nodes[250];
      const works = {
        'check time': () => core.check(fresh()),
        'convert time': () => core.convert(fresh(), other),
        'diff time': () => core.compare({ label: 'old', reading: fresh() }, { label: 'new', reading: fresh(1) }),
        'write time': () => core.applyCommand(fresh(), core.renameNode(key, 'renamed')),
      };
      return {
        ...timed(works, 3),
        'check memory': peakMegabytes('check', old),
        'convert memory': peakMegabytes('convert', old, '--to', other),
        'diff memory': peakMegabytes('diff', old, now),
      };
    });
    report(
      `${format} 5000 over 500`,
      Object.fromEntries(Object.entries(large).map(([name, value]) => [name, value / small[name]])),
    );
  }
});
