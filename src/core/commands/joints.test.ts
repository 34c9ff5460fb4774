import { expect, test } from 'vitest';
import { startingNodes } from '../meaning/start';
import { isRefusal, sequence } from '../model/command';
import type { NodeKind } from '../model/model';
import { edited, readText } from '../testing/edit';
import { insertFragment } from './fragments';
import { joinToFlow, type Joint } from './joints';
import { addNode } from './nodes';
import { EXAMPLE_SKETCH, parseSketch, sketchedFragment } from './sketch';

const design = (flow: string, more = '') =>
  `topology t : [] {\n  agent a {}\n  agent b {}\n${more}  flow {\n    ${flow}\n  }\n}\n`;
const flowIn = (text: string) =>
  /flow \{\n(.*?)\n {2}\}/s
    .exec(text)![1]
    .split('\n')
    .map((line) => line.trim());
const added = (text: string, joint: Joint, kind: NodeKind = 'agent') =>
  edited(text, sequence(addNode(kind, { key: 'new:x', name: 'x' }), joinToFlow(['new:x'], joint)));
const on = (from: string, to: string) => ({ on: { from, to, key: `edge:${from} -> ${to}` } });

test.each(['agent', 'action', 'human', 'group'] as const)('a new %s goes on an edge, behind its condition', (kind) => {
  expect(flowIn(added(design('a -> b [when a.ok == yes]  # why'), on('a', 'b'), kind))).toEqual([
    'a -> x [when a.ok == yes]  # why',
    'x -> b',
  ]);
});

test('a gate stands on the edge by its anchors, but on an error edge in the flow', () => {
  expect(added(design('a -> b'), on('a', 'b'), 'gate')).toMatch(/after: a\s+before: b/);
  expect(flowIn(added(design('a -x-> b'), on('a', 'b'), 'gate'))).toEqual(['a -x-> x', 'x -> b']);
});

test('on a way back the bound stays where it arrives, so the run starts where it did', () => {
  const text = added(design('a -> b\n    b -> a [when b.ok == no, max 2, per ticket]'), on('b', 'a'));
  expect(flowIn(text)).toEqual(['a -> b', 'b -> x [when b.ok == no]', 'x -> a [max 2, per ticket]']);
  expect(startingNodes(readText(text).topology)).toEqual(['a']);
});

test('an edge that ends the run still ends it after the new node', () => {
  expect(flowIn(added(design('a -> b [finish]'), on('a', 'b')))).toEqual(['a -> x', 'x -> b [finish]']);
});

test('on either side of a gate, the gate stays between the cards that it is drawn between', () => {
  const text = design('a -> b', '  gates {\n    gate g {\n      after: a\n      before: b\n    }\n  }\n');
  const [early, late] = [added(text, on('a', 'g')), added(text, on('g', 'b'))];
  expect([flowIn(early).toSorted(), flowIn(late).toSorted()]).toEqual([
    ['a -> x', 'x -> b'],
    ['a -> x', 'x -> b'],
  ]);
  expect(early).toMatch(/after: x\s+before: b/);
  expect(late).toMatch(/after: a\s+before: x/);
});

test('a step that is put before the entrypoint becomes the entrypoint', () => {
  const text = '{"entrypoint": "a", "steps": [{"name": "a", "action": {"kind": "Pool"}, "next": []}]}';
  expect(JSON.parse(added(text, { before: 'a' }))).toMatchObject({ entrypoint: 'x', steps: [{}, { next: ['a'] }] });
});

function sketched(text: string, line: string, joint: Joint) {
  const { topology } = readText(text);
  const fragment = sketchedFragment(topology, parseSketch(topology, line));
  if (isRefusal(fragment)) return fragment.refusal;
  const insert = insertFragment(fragment, ({ key }) => key);
  return edited(
    text,
    sequence(
      insert,
      joinToFlow(
        fragment.nodes.map(({ key }) => key),
        joint,
      ),
    ),
  );
}

test('a typed line gives stages of nodes', () => {
  const text = sketched(design('a -> b'), ' fact check,docs -> Human ok > ', { after: ['b'] });
  expect(flowIn(text)).toEqual(['a -> b', 'fact-check -> ok', 'docs -> ok', 'b -> fact-check', 'b -> docs']);
  expect(text).toContain('human ok {');
});

test('the line that the picker gives as an example can be typed', () => {
  expect(sketched(design('a -> b'), EXAMPLE_SKETCH, { after: ['b'] })).toContain('agent check {');
});

test('a typed line is refused for a name that is taken, repeated or not allowed', () => {
  const refusals = ['x > a', 'x > x', 'x > 1st'].map((line) => sketched(design('a -> b'), line, { after: ['b'] }));
  expect(refusals).toEqual([
    '"a" is already taken.',
    '"x" is already taken.',
    expect.stringContaining('starts with a letter'),
  ]);
});
