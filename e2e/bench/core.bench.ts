import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from '@playwright/test';
import { check } from '../../src/core/checks';
import { applyCommand } from '../../src/core/commands/apply';
import { renameNode } from '../../src/core/commands/nodes';
import { convert } from '../../src/core/convert';
import { compare } from '../../src/core/diff';
import { read } from '../../src/core/formats';
import { FORMATS, loadAgentopology, report, SIZES, timed } from './measure';

const readAs = (format: 'at' | 'barnum', text: string) => read({ format, text, files: new Map() });

test('reading and checking', async () => {
  const reference = await loadAgentopology();
  for (const { format, generate } of FORMATS) {
    for (const size of SIZES) {
      const text = generate(size);
      const theirs = reference &&
        format === 'at' && { 'AgenTopology ms': () => reference.validate(reference.parse(text)) };
      report(`${format} ${size}`, timed({ 'read and check ms': () => check(readAs(format, text)), ...theirs }, 21));
    }
  }
});

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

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
        'check time': () => check(fresh()),
        'convert time': () => convert(fresh(), other),
        'diff time': () => compare({ label: 'old', reading: fresh() }, { label: 'new', reading: fresh(1) }),
        'write time': () => applyCommand(fresh(), renameNode(key, 'renamed')),
      };
      return {
        ...timed(works, 7),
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
