import ELK from 'elkjs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { corpusFiles, corpusText, hasCorpus } from '../testing/corpus';
import { readText } from '../testing/edit';
import { boxesOf, type Arrangement } from './arrangement';
import { autoLayout } from './auto-layout';
import { diagramOf, type Diagram } from './diagram';
import { followCards, placeNewCards } from './placement';
import { withRoomFor } from './room';
import { quickLayout } from './quick';
import { placedBy } from './routes';
import { clashesIn } from './testing/clashes';
import { SEED } from '../testing/seed';

const elk = new ELK();
const diagramFor = (text: string) => diagramOf(readText(text).topology);
const agents = (...names: string[]) => names.map((name) => `agent ${name} {}\n`).join('');

const clashes = (diagram: Diagram, arrangement: Arrangement) => clashesIn(diagram, placedBy(diagram, arrangement));

const TANGLE = `${agents('a', 'b', 'c')}flow {
  a -> b [when a.verdict == first]
  a -> b [when a.verdict == second]
  b -> b [max 2]
  b -> c
  a -x-> c
  c -> a [when c.done == no, max 3]
}`;

describe.each(['down', 'right'] as const)('flowing %s', (direction) => {
  const expectClean = async (text: string) => {
    const diagram = diagramFor(text);
    expect(clashes(diagram, await autoLayout(diagram, direction, (graph) => elk.layout(graph)))).toEqual([]);
  };

  test('parallel edges, loops and error edges are laid out apart', () => expectClean(TANGLE));

  test('the quick layout keeps cards, labels and lines apart', () => {
    const edge = fc.tuple(
      fc.nat(19),
      fc.integer({ min: 1, max: 19 }),
      fc.constantFrom('', ' [max 2]', ' [when a.verdict == rework]'),
    );
    const names = Array.from({ length: 20 }, (_, index) => `n${index}`);
    const property = fc.property(fc.array(edge, { maxLength: 24, size: 'max' }), (edges) => {
      const statements = edges.map(([from, ahead, rest]) => `n${from} -> n${(from + ahead) % 20}${rest}\n`);
      const diagram = diagramFor(`${agents(...names)}flow {\n${statements.join('')}}`);
      expect(clashes(diagram, quickLayout(diagram, direction))).toEqual([]);
    });
    fc.assert(property, { seed: SEED, numRuns: 60 });
  });

  test('the same edges are routed apart between cards that were placed by hand', () => {
    const diagram = diagramFor(TANGLE);
    const positions = new Map(
      diagram.cards.map(({ key }, index) => [
        key,
        direction === 'down' ? { x: 0, y: index * 200 } : { x: index * 440, y: 0 },
      ]),
    );
    expect(clashes(diagram, { direction, positions, routes: new Map() })).toEqual([]);
  });

  describe.skipIf(!hasCorpus)('the corpus', () => {
    const files = [...corpusFiles('at', /\.at$/), ...corpusFiles('barnum/demos', /\.jsonc$/)];
    test.each(files)('%s has no edge through a card and no overlap', (path) => expectClean(corpusText(path)));
  });
});

test('when ELK runs out of time the quick layout stands in, and ELK is not asked again', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `n${index}`);
  const diagram = diagramFor(`${agents('a', ...names)}flow { a -> [${names.join(', ')}] }`);
  const engine = vi.fn(async () => undefined);
  const arrangement = await autoLayout(diagram, undefined, engine);
  expect(arrangement).toEqual(quickLayout(diagram, 'right'));
  expect(engine).toHaveBeenCalledOnce();
});

test('a very dense flow keeps its order, with routes for only the shortest lines', () => {
  const names = Array.from({ length: 120 }, (_, index) => `n${index}`);
  const fans = names.slice(0, -1).map((name, index) => `${name} -> [${names.slice(index + 1).join(', ')}]\n`);
  const diagram = diagramFor(`${agents(...names)}flow {\n${fans.join('')}}`);
  const arrangement = quickLayout(diagram, 'down');
  const tops = [...arrangement.positions.values()].map(({ y }) => y);
  expect(tops.every((y, index) => index === 0 || y > tops[index - 1])).toBe(true);
  expect(arrangement.routes.size).toBeLessThanOrEqual(5 * names.length);
  expect(placedBy(diagram, arrangement).routes.size).toBe(diagram.lines.length);
});

test('the bounded edge is the one that leads back, whatever the order of the text', () => {
  const { lines } = diagramFor(`${agents('b', 'a')}flow {\nb -> a [max 2]\na -> b\n}`);
  expect(lines.map(({ back }) => back)).toEqual([true, false]);
});

test('a name retyped through the name of another node stays with its own card', () => {
  const follow = (before: string[], after: string[]) => [
    ...followCards(diagramFor(agents(...before)).cards, diagramFor(agents(...after)).cards),
  ];
  expect(follow(['ab', 'a'], ['a', 'a'])).toEqual([
    ['agent:ab', 'agent:a'],
    ['agent:a', 'agent#2:a'],
  ]);
  expect(follow(['a', 'a'], ['ax', 'a'])).toEqual([
    ['agent:a', 'agent:ax'],
    ['agent#2:a', 'agent:a'],
  ]);
  expect(follow(['a', 'b'], ['b', 'c', 'a'])).toEqual([
    ['agent:b', 'agent:b'],
    ['agent:a', 'agent:a'],
  ]);
});

test('new cards are placed after their neighbour, clear of each other', () => {
  const diagram = diagramFor(`${agents('a', 'b', 'c')}flow { a -> [b, c] }`);
  const placed = placeNewCards(diagram, {
    direction: 'down',
    positions: new Map([['agent:a', { x: 0, y: 0 }]]),
    routes: new Map(),
  });
  expect([...placed]).toEqual([
    ['agent:b', { x: 0, y: 120 }],
    ['agent:c', { x: 200, y: 120 }],
  ]);
});

test.each(['down', 'right'] as const)(
  'a gate put on a short edge gets room, in a flow that runs %s',
  async (direction) => {
    const flow = 'flow {\nz -> a\na -> b [when a.verdict == approve]\nb -> [c, d]\nd -> z [max 2]\n}';
    const design = (gates: string) =>
      diagramFor(`topology t : [] {\n${agents('z', 'a', 'b', 'c', 'd')}${gates}${flow}\n}`);
    const laid = await autoLayout(design(''), direction, (graph) => elk.layout(graph));
    const diagram = design('gates {\ngate g {\nafter: a\nbefore: b\n}\n}\n');
    const [a, b] = [laid.positions.get('agent:a')!, laid.positions.get('agent:b')!];
    const dropped = new Map(laid.positions).set('gate:g', { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

    const roomy = withRoomFor('gate:g', diagram, { ...laid, positions: dropped });
    expect(clashes(diagram, roomy)).toEqual([]);
    const boxes = boxesOf(diagram, roomy.positions);
    const [axis, extent] = direction === 'down' ? (['y', 'height'] as const) : (['x', 'width'] as const);
    const gap = (from: string, to: string) => boxes.get(to)![axis] - boxes.get(from)![axis] - boxes.get(from)![extent];
    expect(Math.min(gap('agent:a', 'gate:g'), gap('gate:g', 'agent:b'))).toBeGreaterThanOrEqual(40);
    expect(roomy.positions.get('agent:a')).toEqual(a);
    expect(roomy.routes.size).toBe(4);
    expect(withRoomFor('gate:g', diagram, roomy)).toEqual(roomy);
  },
);

test('a chain as long as the limit allows, with a line from each card to the last, is laid out in order', () => {
  const names = Array.from({ length: 20_000 }, (_, index) => `n${index}`);
  const diagram = diagramFor(`flow {\n${names.join(' -> ')}\n[${names.slice(0, -1).join(', ')}] -> n19999\n}`);
  const tops = [...quickLayout(diagram, 'down').positions.values()].map(({ y }) => y);
  expect(tops.every((y, index) => index === 0 || y > tops[index - 1])).toBe(true);
});
