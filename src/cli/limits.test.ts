import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { LIMIT_MESSAGES, LIMITS } from '@core/limits';
import { workspace } from './testing/workspace';
import type * as timing from './time-limit';

// A dry run is given half a minute, which a test need not sit through.
vi.mock('./time-limit', async (original) => {
  const real = await original<typeof timing>();
  return { ...real, withinSeconds: <T>(_: number, work: () => T) => real.withinSeconds(2, work) };
});

const many = (count: number, item: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);
const topology = (body: string) => `topology t : [pipeline] {\n${body}\n}\n`;
const flow = (lines: string) => topology(`flow {\n${lines}\n}`);
const names = (count: number) => `[${many(count, (index) => `n${index}`, ',')}]`;

// Most are close to 10 MB, so that a reader which builds its tree before it counts runs out of memory.
const PAST_A_LIMIT = [
  ['fileBytes', 'big.at', () => '#'.repeat(LIMITS.fileBytes + 1)],
  ['nodes', 'agents.at', () => topology('agent a{}\n'.repeat(900_000))],
  ['nodes', 'gates.at', () => topology(`gates {\n${'gate a{}\n'.repeat(900_000)}}`)],
  ['nodes', 'steps.json', () => `{"steps": [${'{},'.repeat(3_000_000)}]}`],
  ['edges', 'lines.at', () => flow('a->b\n'.repeat(1_900_000))],
  ['edges', 'chain.at', () => flow(`a${'->a'.repeat(3_000_000)}`)],
  ['edges', 'fans.at', () => flow(`${names(10_000)} -> ${names(10_000)}`)],
  ['edges', 'next.json', () => `{steps: [{name: "a", next: [${'"a",'.repeat(2_400_000)}]}]}`],
  ['depth', 'blocks.at', () => topology('a {'.repeat(3_000_000))],
  ['depth', 'lists.json', () => '['.repeat(9_000_000)],
] as const;

describe('past a limit', () => {
  test.each([
    ['fileBytes', 'big.json', ' '.repeat(LIMITS.fileBytes + 1)],
    ['nodes', 'steps.json', `{"steps": [${'{},'.repeat(LIMITS.nodes + 2)}]}`],
    ['edges', 'fans.at', flow(`${names(400)} -> ${names(400)}`)],
    ['depth', 'blocks.at', topology('a {'.repeat(LIMITS.depth))],
  ] as const)('of %s, every command refuses and names it', async (limit, name, text) => {
    const { command } = workspace({ [name]: text, 'small.at': topology(''), 'run.json': '{"responses": {}}' });
    const file = `@${name}`;
    for (const args of [
      ['check', file],
      ['inspect', file],
      ['convert', file, '--to', 'barnum'],
      ['convert', file, '--to', 'svg'],
      ['diff', '@small.at', file],
      ['dry-run', file, '--scenario', '@run.json'],
    ]) {
      const { code, out, err } = await command(...args);
      expect(out + err, args[0]).toContain(LIMIT_MESSAGES[limit]);
      expect(code, args[0]).toBe(limit === 'fileBytes' || args[0] === 'diff' ? 2 : 1);
    }
  });

  test('included files count together', async () => {
    const half = `fragment half {\n${'agent a{}\n'.repeat(LIMITS.nodes / 2 + 1)}}`;
    const { command } = workspace({
      'main.at': topology('include "a.at"\ninclude "b.at"'),
      'a.at': half,
      'b.at': half,
    });
    expect((await command('check', '@main.at')).out).toContain(`main.at:3:9: error: ${LIMIT_MESSAGES.nodes}`);
  });

  describe('with a heap of 256 MB', () => {
    let folder = '';
    beforeAll(async () => {
      // Inside node_modules, where the built command finds its dependencies.
      mkdirSync('node_modules/.cache', { recursive: true });
      folder = resolve(mkdtempSync('node_modules/.cache/command-'));
      const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' };
      await build({
        logLevel: 'silent',
        build: { ssr: true, outDir: folder, rolldownOptions: { input: 'src/cli/main.ts', output } },
      });
    });
    afterAll(() => rmSync(folder, { recursive: true }));

    test.each(PAST_A_LIMIT)('the limit of %s stops %s', async (limit, name, text) => {
      const file = workspace({ [name]: text() }).path(name);
      const args = ['--max-old-space-size=256', join(folder, 'main.mjs'), 'check', file];
      const printed = await new Promise((done) => execFile(process.execPath, args, (_, out, err) => done(out + err)));
      expect(printed).toContain(LIMIT_MESSAGES[limit]);
    });
  });
});

test('a chain of exactly as many nodes as the limit is checked to its end', async () => {
  const agents = many(LIMITS.nodes, (index) => `agent n${index} {\nmodel: opus\n}`);
  const chain = many(LIMITS.nodes, (index) => `n${index}`, ' -> ');
  const { command } = workspace({
    'chain.at': topology(`meta {\nversion: "1.0.0"\n}\n${agents}\nflow {\n${chain}\n}`),
  });
  expect(await command('check', '@chain.at')).toMatchObject({
    code: 0,
    out: '0 errors, 0 warnings, 0 notes in 1 file.\n',
  });
});

describe('a pattern that backtracks for ever', () => {
  const task = { kind: 'Take', value: `${'a'.repeat(60)}!` };
  const config = (inline: string) =>
    JSON.stringify({
      entrypoint: 'Give',
      steps: [
        { name: 'Give', action: { kind: 'Pool', instructions: { inline } }, next: ['Take'] },
        {
          name: 'Take',
          value_schema: { type: 'string', pattern: '^(a+)+$' },
          action: { kind: 'Pool', instructions: { inline: 'Return [].' } },
          next: [],
        },
      ],
    });
  const files = {
    'old.json': config('Hand it on.'),
    'slow.json': config(`Return \`${JSON.stringify([task])}\`.`),
    'run.json': JSON.stringify({ responses: { Give: [[task]] } }),
  };

  test.each([
    [['check', '@slow.json'], 0, 'may backtrack for ever'],
    [['convert', '@slow.json', '--to', 'at'], 0, 'may backtrack for ever'],
    [['diff', '@old.json', '@slow.json'], 1, 'may backtrack for ever'],
    [['dry-run', '@old.json', '--scenario', '@run.json'], 1, 'A pattern may take for ever'],
  ])('ends %j with a message', async (args, exitCode, words) => {
    const { code, out, err } = await workspace(files).command(...args);
    expect(out + err).toContain(words);
    expect(code).toBe(exitCode);
  });
});
