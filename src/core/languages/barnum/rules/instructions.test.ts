import { expect, test } from 'vitest';
import { check } from '../../../document/check';
import { readText } from '../../../testing/edit';
import { fixed } from '../../../checks/testing/findings';

/** Step A asks for `kind` in a linked file. */
function asking(kind: string, flow: Record<string, string[]>) {
  const steps = Object.entries(flow).map(([name, next]) => ({
    name,
    action: { kind: 'Pool', instructions: name === 'A' ? { link: 'a.md' } : { inline: 'Work.' } },
    next,
  }));
  const reading = readText(JSON.stringify({ steps }), { 'a.md': `[{"kind": "${kind}", "value": {}}]` });
  const fixes = check(reading).find(({ rule }) => rule === 'kind-not-in-next')?.fixes ?? [];
  return { reading, fixes, titles: fixes.map(({ title }) => title) };
}

test('first offers the next step that leads on to the one asked for', () => {
  const { reading, fixes, titles } = asking('Commit', { A: ['Log', 'Test'], Log: [], Test: ['Commit'], Commit: [] });
  expect(titles).toEqual(['Ask for "Test" instead', 'Add "Commit" to "next"']);
  expect(fixed(reading, fixes[0]).source.files.get('a.md')).toBe('[{"kind": "Test", "value": {}}]');
});

test('takes the shortest way, of any length', () => {
  const rest = { Far: ['Mid'], Mid: ['Z'], Near: ['Z'], Log: [], Z: [] };
  expect(asking('Z', { A: ['Far', 'Near'], ...rest }).titles[0]).toBe('Ask for "Near" instead');
  expect(asking('Z', { A: ['A', 'Log', 'Far'], ...rest }).titles[0]).toBe('Ask for "Far" instead');
});

test('first offers to connect when no next step leads there, or a step asks for itself', () => {
  expect(asking('Z', { A: ['B'], B: ['A'], Z: [] }).titles).toEqual(['Add "Z" to "next"', 'Ask for "B" instead']);
  expect(asking('A', { A: ['B', 'C'], B: ['A'], C: [] }).titles).toEqual(['Add "A" to "next"']);
});
