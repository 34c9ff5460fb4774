import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLayout, printLayout } from './layout-file';
import { SEED } from '../testing/seed';

const layoutOf = (xs: Record<string, number>) => ({
  direction: 'right' as const,
  positions: new Map(Object.entries(xs).map(([key, x]) => [key, { x, y: 7 }])),
});

test('any key reads back, whatever the line ends', () => {
  const property = fc.property(
    fc.dictionary(fc.string({ unit: 'binary' }), fc.integer({ min: -1e6, max: 1e6 })),
    (xs) => {
      const text = printLayout(layoutOf(xs));
      expect(parseLayout(text)).toEqual(layoutOf(xs));
      expect(parseLayout(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(layoutOf(xs));
    },
  );
  fc.assert(property, { seed: SEED });
});

test('git merges two branches that moved neighbouring nodes', () => {
  const folder = mkdtempSync(join(tmpdir(), 'layout-'));
  const versions = { ours: { c: 3, a: 10, b: 2 }, base: { a: 1, b: 2, c: 3 }, theirs: { b: 20, a: 1, c: 3, d: 4 } };
  for (const [name, xs] of Object.entries(versions)) writeFileSync(join(folder, name), printLayout(layoutOf(xs)));
  const merged = execFileSync('git', ['merge-file', '-p', ...Object.keys(versions)], { cwd: folder, encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  expect(merged).toBe(printLayout(layoutOf({ a: 10, b: 20, c: 3, d: 4 })));
});

test('passes over conflict marks and broken lines, and refuses another version', () => {
  const text =
    'topology-designer layout 1\ndirection right\n<<<<<<<\n"a" 1 7\n=======\n"a" 2 7\n>>>>>>>\n"\\q" 1 1\n"b" 1\n"far" 10000000 1';
  expect(parseLayout(text)).toEqual(layoutOf({ a: 2 }));
  expect(parseLayout(text.replace('layout 1', 'layout 12'))).toBeUndefined();
});
