import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type * as vm from 'node:vm';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { TOO_MANY_COPIES } from '@core/document/convert/copies';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { workspace } from './testing/workspace';

// A value is given three seconds and a dry run half a minute, which a test need not sit through.
vi.mock('node:vm', async (original) => {
  const real = await original<typeof vm>();
  class Script extends real.Script {
    runInContext = (context, { timeout }) => super.runInContext(context, { timeout: Math.min(timeout, 750) });
  }
  return { ...real, Script };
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

  describe('under a cap on memory and time', () => {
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

    /** The cap on time ends a command that hangs. It then has no exit code. */
    function capped(...args: string[]) {
      const all = ['--max-old-space-size=256', join(folder, 'main.mjs'), ...args];
      return new Promise((done) =>
        execFile(process.execPath, all, { timeout: 20_000 }, (error, out, err) =>
          done({ code: error?.code, printed: out + err }),
        ),
      );
    }

    test.each(PAST_A_LIMIT)('the limit of %s stops %s', async (limit, name, text) => {
      expect(await capped('check', workspace({ [name]: text() }).path(name))).toEqual({
        code: limit === 'fileBytes' ? 2 : 1,
        printed: expect.stringContaining(LIMIT_MESSAGES[limit]),
      });
    });

    const tooManyCopies = { code: 2, printed: expect.stringContaining(TOO_MANY_COPIES) };

    test('a large schema times a large fan-out is not converted', async () => {
      const source = `agent z {\noutput-schema {\n${many(5000, (index) => `f${index}: string`)}\n}\n}`;
      const targets = many(5000, (index) => `agent n${index} {}`);
      const { path } = workspace({ 'a.at': topology(`${source}\n${targets}\nflow {\nz -> ${names(5000)}\n}`) });
      expect(await capped('convert', path('a.at'), '--to', 'barnum')).toEqual(tooManyCopies);
    });

    test('a large file that many steps link is neither converted nor compared', async () => {
      const step = (index: number) => `{name: "s${index}", action: {kind: "Pool", instructions: {link: "a.md"}}}`;
      const { path } = workspace({ 'a.json': `{steps: [${many(2000, step, ',')}]}`, 'a.md': 'word '.repeat(400_000) });
      expect(await capped('convert', path('a.json'), '--to', 'at')).toEqual(tooManyCopies);
      expect(await capped('diff', path('a.json'), path('a.json'))).toEqual(tooManyCopies);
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
