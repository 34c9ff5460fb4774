import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '../document/read';
import { NO_FILES } from '../model/reading';
import { atText } from '../testing/random-at';
import { SEED } from '../testing/seed';
import { align } from './align';
import { RELEASE_AFTER, RELEASE_BEFORE } from './testing/release';
import { at, compared } from './testing/versions';
import { textBlocks } from './text-blocks';

const textOf = ({ pieces }) => pieces.map(({ text }) => text).join('');
function blocksOf(before, after, file) {
  const { old, now, alignment } = compared(before, after);
  return textBlocks(old.reading, now.reading, alignment, file);
}
const differing = (...args) =>
  blocksOf(...args)
    .flatMap(({ rows }) => rows)
    .filter((row) => row.kind !== 'same' && textOf(row).trim() !== '')
    .map((row) => `${row.kind === 'added' ? '+' : '-'} ${textOf(row).trim()}`);

const agent = (name, model) => `# About ${name};agent ${name} {;model: ${model};tools: [${name}];}`;

test('a moved agent is compared with itself, and its comment goes with it', () => {
  const before = at([agent('a', 'x'), agent('b', 'y'), agent('c', 'z')].join(';'));
  const after = at([agent('b', 'y'), agent('c', 'z'), agent('a', 'w')].join(';'));
  expect(differing(before, after.replaceAll('\n', '\r\n'))).toEqual(['- model: x', '+ model: w']);
  expect(blocksOf(before, after).flatMap(({ movedFrom }) => movedFrom ?? [])).toEqual([2]);
});

test('a new node is not compared with the one whose place it takes', () => {
  const rows = differing(at('agent a {;model: x;}'), at('action b {;model: x;}'));
  expect(rows).toEqual(['- agent a {', '- model: x', '- }', '+ action b {', '+ model: x', '+ }']);
});

test('a section that goes takes its own closing bracket along', () => {
  const [gates, flow] = ['gates {;gate g {;run: x;};};', 'flow {;a -> b;}'];
  const rows = blocksOf(at(gates + flow), at(flow)).flatMap((block) => block.rows);
  expect(rows.filter(({ kind }) => kind === 'removed').map(({ oldLine }) => oldLine)).toEqual([2, 3, 4, 5, 6]);
});

test('with all blocks reordered and one renamed, the lines of the other agents are untouched', () => {
  const rows = differing(RELEASE_BEFORE, RELEASE_AFTER);
  expect(rows).toEqual(
    expect.arrayContaining(['- agent collector {', '+ agent gatherer {', '+ tools: [Read, Write, Bash]']),
  );
  expect(rows.filter((row) => /model:|Write release notes/.test(row))).toEqual([]);
});

test('the steps of a config are paired, also on one line, and so are the blocks of an included file', () => {
  const step = (name, script) => `{"name": "${name}", "action": {"kind": "Command", "script": "${script}"}}`;
  for (const gap of ['\n', '']) {
    const config = (...steps) => `{"steps": [${gap}${steps.join(`,${gap}`)}${gap}]}`;
    const rows = differing(config(step('A', 'x'), step('B', 'y')), config(step('B', 'y'), step('A', 'z')));
    expect(rows.join()).toMatch(/"A".*"x".*"A".*"z"/);
    if (gap) expect(rows).toHaveLength(2);
  }
  const crew = (...agents) => [
    at('include "c.at"'),
    { 'c.at': `fragment c {;${agents.join(';')};}`.replaceAll(';', '\n') },
  ];
  const [before, after] = [crew(agent('a', 'x'), agent('b', 'y')), crew(agent('b', 'y'), agent('a', 'w'))];
  expect(differing(before, after, 'c.at')).toEqual(['- model: x', '+ model: w']);
});

test('all of the new text is shown in its order, and every line of the old one', () => {
  const squeezed = (text) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(atText, atText, (before, after) => {
      const [old, now] = [before, after].map((text) => read({ format: 'at', text, files: NO_FILES }));
      const rows = textBlocks(old, now, align(old, now)).flatMap((block) => block.rows);
      expect(squeezed(rows.map((row) => (row.kind === 'removed' ? '' : textOf(row))).join(''))).toBe(squeezed(after));
      const oldLines = new Set(rows.flatMap(({ oldLine }) => oldLine ?? []));
      expect(oldLines.size).toBe(before.replace(/\n$/, '').split('\n').length);
    }),
    { seed: SEED, numRuns: 40 },
  );
});
