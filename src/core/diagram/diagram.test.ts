import { describe, expect, test } from 'vitest';
import { readText } from '../testing/edit';
import { bundlesOf } from './bundles';
import { cardSummary } from './card-summary';
import { diagramOf, type Diagram } from './diagram';
import { placedFrames } from './frames';

const agents = (...names: string[]) => names.map((name) => `agent ${name} {}\n`).join('');
const topologyOf = (text: string) => readText(`topology t : [] {\n${text}\n}`).topology;
const diagramFor = (text: string) => diagramOf(topologyOf(text));
const waysOf = ({ lines }: Diagram) =>
  lines.map(({ source, kind, target }) => `${source} ${kind} ${target}`).toSorted();
const gate = (name: string, after: string, before: string) => `gate ${name} {\nafter: ${after}\nbefore: ${before}\n}\n`;

describe('a gate', () => {
  test('stands on its edge, after those that run before it', () => {
    const diagram = diagramFor(
      `${agents('a', 'b')}gates {\n${gate('g', 'a', 'b')}${gate('h', 'a', 'b')}}\nflow { a -> b }`,
    );
    expect(waysOf(diagram)).toEqual(['agent:a flow gate:g', 'gate:g passage gate:h', 'gate:h passage agent:b']);
  });

  test('is never a way around a human', () => {
    const diagram = diagramFor(`${agents('a', 'c')}human h {}\ngates {\n${gate('g', 'a', 'c')}}\nflow { a -> h -> c }`);
    expect(waysOf(diagram)).toEqual(['agent:a passage gate:g', 'gate:g flow human:h', 'human:h flow agent:c']);
  });

  test('that acts on two separate ways does not join them', () => {
    const diagram = diagramFor(
      `${agents('a', 'b', 'c', 'd')}gates {\n${gate('g', '[a, c]', '[b, d]')}}\nflow {\na -> b\nc -> d\n}`,
    );
    expect(waysOf(diagram).filter((way) => way.includes('gate'))).toEqual([
      'agent:a anchor gate:g',
      'agent:c anchor gate:g',
    ]);
  });
});

test('starts, ends and the rule of a join are flagged', () => {
  const { cards } = diagramFor(
    `${agents('a', 'b', 'c', 'd')}agent e { join: 2-of-3 }\nflow {\na -> [b, c, d]\n[b, c, d] -> e\n}`,
  );
  expect(cards.map(({ flags = [] }) => flags.map(({ text }) => text).join())).toEqual([
    'Start',
    '',
    '',
    '',
    '2-of-3,End',
  ]);
});

test('what tells two names or two conditions apart is never cut', () => {
  const [stem, field] = ['escalate-to-the-customer-support-team-of-tier', 'confidence-in-the-answer-of-the-classifier'];
  const { cards, lines } = diagramFor(
    `${agents('a', `${stem}-1`, `${stem}-2`)}flow {\na -> ${stem}-1 [when a.${field} >= 0.8]\na -> ${stem}-2 [when a.${field} < 0.8]\n}`,
  );
  expect(cards.map(({ nameRows }) => nameRows.join(''))).toEqual(['a', `${stem}-1`, `${stem}-2`]);
  expect(lines.map(({ label }) => label?.rows.join(''))).toEqual([`${field} >= 0.8`, `${field} < 0.8`]);
});

test('a fan-out is one fork with one label, and conditions between one pair share a line', () => {
  const { lines } = diagramFor(
    `${agents('a', 'b', 'c', 'd')}flow {\na -> [b, c] [when a.v == x]\na -> d [when a.v == y]\na -> d [when a.v == z]\n}`,
  );
  const shapes = bundlesOf(lines).map(({ branches }) =>
    branches.map((branch) => `${branch.target} ${branch.lines.length}`),
  );
  expect(shapes).toEqual([['agent:b 1', 'agent:c 1'], ['agent:d 2']]);
});

test('a card tells what its node does, gives and can change', () => {
  const topology = topologyOf(`roles { a: "Judges a draft" }
agent a {
  tools: [Read, Write, Bash]
  outputs {
    verdict: pass | fail
  }
}`);
  expect(cardSummary(topology, topology.nodes[0])).toEqual({
    purpose: 'Judges a draft',
    fields: [{ name: 'verdict', type: 'pass | fail' }],
    fieldsRole: 'Gives',
  });
  expect(diagramOf(topology).cards[0].badges?.map(({ icon }) => icon)).toEqual(['writes', 'runs']);
});

test('a frame is parted rather than take in a card that is no member', () => {
  const boxes = new Map(['a', 'b', 'c', 'd'].map((key, row) => [key, { x: 0, y: 100 * row, width: 160, height: 48 }]));
  const frames = [{ key: 'f', title: 'Phase 1', members: ['a', 'b', 'd'] }];
  expect(placedFrames({ cards: [], lines: [], frames }, boxes).map(({ box }) => box.height)).toEqual([188, 88]);
});
