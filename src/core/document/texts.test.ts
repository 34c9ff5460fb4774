import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readText } from '../testing/edit';
import { SEED } from '../testing/seed';
import { pack, unpack } from './archive/packed';
import { rebasePatches } from './rebase-patches';
import { applyPatch, patchBetween } from './source-patch';
import { withoutUnlinkedFiles } from './texts';

const FILES = { 'a.md': 'Linked.', 'old.md': 'A secret.' };
const CONFIG = `{ steps: [{ name: 'A', next: [], action: { kind: 'Pool', instructions: { link: './a.md' } } }] }`;

test.each([
  ['a sound text', CONFIG],
  ['a text that cannot be read', CONFIG.slice(0, -1)],
])('only the files that %s links leave the page', (_, text) => {
  expect([...withoutUnlinkedFiles(readText(text, FILES)).files.keys()]).toEqual(['a.md']);
});

test('scenarios are packed among the files, as version 1 has them', () => {
  const source = { ...readText(CONFIG).source, scenarios: 'kept' };
  const arrangement = { direction: 'down', positions: new Map(), routes: new Map() };
  const packed = pack({ fileName: 'a.json', source, arrangement });
  expect([JSON.parse(packed).files, unpack(packed).source]).toEqual([[['./scenarios', 'kept']], source]);
});

test('rebased patches change their own lines, and keep those that changed outside', () => {
  const lineNumbers = fc.uniqueArray(fc.nat(11), { maxLength: 5 });
  const sourceWith = (own, outside) => {
    const lines = Array.from(
      { length: 12 },
      (_, n) => `<${n}${own.includes(n) ? ' own' : ''}${outside.includes(n) ? ' outside' : ''}>\n`,
    );
    return { format: 'at', text: lines.join(''), files: new Map() };
  };
  const property = fc.property(lineNumbers, lineNumbers, (own, outside) => {
    const patches = own.map((_, step) =>
      patchBetween(sourceWith(own.slice(0, step), []), sourceWith(own.slice(0, step + 1), [])),
    );
    const rebased = rebasePatches(patches, sourceWith([], []), sourceWith([], outside));
    const firstClash = own.findIndex((line) => outside.includes(line));
    const applied = firstClash < 0 ? own : own.slice(0, firstClash);
    expect(rebased.reduce(applyPatch, sourceWith([], outside))).toEqual(sourceWith(applied, outside));
  });
  fc.assert(property, { seed: SEED });
});
