import { describe, expect, test } from 'vitest';
import { startingNodes } from '../meaning/start';
import { textAt } from '../model/entries';
import { nodeNamed } from '../model/lookup';
import { edited, readText, refusalOf } from '../testing/edit';
import { drawLine, eraseLine, moveLineEnd, needsBound, splitLine } from './wiring';

const design = (gates: string, ...flow: string[]) => `topology t : [pipeline] {
${['a', 'b', 'c'].map((name) => `  agent ${name} {\n    model: opus\n  }`).join('\n')}
  gates {
    ${gates}
  }
  flow {
    ${flow.join('\n    ')}
  }
}
`;
const gate = (name: string, ...fields: string[]) =>
  `gate ${name} {\n      ${['on-fail: halt', ...fields].join('\n      ')}\n    }`;
const LOOSE = design(gate('g'));
const ON_EDGE = design(gate('g', 'after: a', 'before: b'), 'a -> b');

/** The edges, then where the gate is anchored. */
function wiringOf(text: string) {
  const { topology } = readText(text);
  const edges = topology.edges.map(({ from, to, when, max }) => [`${from}>${to}`, when, max].filter(Boolean).join(' '));
  const anchors = ['after', 'before'].map((side) => textAt(nodeNamed(topology, 'g')!.entries, side) ?? '-');
  return `${edges.toSorted().join(', ')} | ${anchors.join(' ')}`;
}

const drawn = (text: string, ...lines: string[]) =>
  lines.reduce((before, [from, to]) => edited(before, drawLine(from, to)), text);

describe('drawing', () => {
  test.each([
    ['through a gate', LOOSE, ['ag', 'gb'], 'a>b | a b'],
    ['through a gate, last line first', LOOSE, ['gb', 'ag'], 'a>b | a b'],
    ['half of the way', LOOSE, ['ag'], 'a>g | - -'],
    ['beside an edge that is there', design(gate('g'), 'a -> b [when a.x == 1]'), ['ag', 'gb'], 'a>b a.x == 1 | a b'],
    ['a second line in', ON_EDGE, ['cg'], 'a>g, c>g, g>b | a b'],
    ['a second line out', ON_EDGE, ['gc'], 'a>g, g>b, g>c | a b'],
    [
      'out of a gate that guards all that follows a node',
      design(gate('g', 'after: a'), 'a -> b'),
      ['gc'],
      'a>b, a>c | a -',
    ],
    [
      'into a gate that guards all ways into a node',
      design(gate('g', 'before: b'), 'a -> b'),
      ['cg'],
      'a>b, c>b | - b',
    ],
    ['through two gates', design(`${gate('g')}\n    ${gate('h')}`), ['ag', 'gh', 'hb'], 'a>g, g>h, h>b | - -'],
  ])('%s', (_, text, lines, expected) => expect(wiringOf(drawn(text, ...lines))).toBe(expected));

  test('a condition stays on the way in and a bound on the way back, so the start stays the start', () => {
    const text = drawn(design(gate('g', 'after: b', 'before: a'), 'a -> b', 'b -> a [when b.x == 1, max 2]'), 'gc');
    expect(wiringOf(text)).toBe('a>b, b>g b.x == 1, g>a 2, g>c | b a');
    expect(startingNodes(readText(text).topology)).toEqual(['a']);
  });

  test('a gate whose lines edges could not say is refused, with the way to do it', () => {
    const shared = design(`${gate('g', 'after: a')}\n    ${gate('h', 'after: a')}`, 'a -> b');
    expect(refusalOf(shared, drawLine('c', 'g'))).toMatch(/shares its place with "h".*inspector/);
    const spread = design(gate('g', 'after: [a, b]'), 'a -> b', 'b -> c');
    expect(refusalOf(spread, drawLine('c', 'g'))).toMatch(/several places/);
  });
});

describe('a loop through a gate', () => {
  const asks = (text: string, from: string, to: string) => needsBound(readText(text).topology, drawLine(from, to));

  test('asks for a bound at the line that closes it', () => {
    const open = drawn(design(gate('g'), 'a -> b'), 'bg');
    expect([asks(open, 'g', 'a'), asks(open, 'g', 'c')]).toEqual([true, false]);
    expect(wiringOf(edited(open, drawLine('g', 'a', { max: 3 })))).toBe('a>b, b>a 3 | b a');
    expect([asks(ON_EDGE, 'g', 'a'), asks(ON_EDGE, 'b', 'g'), asks(ON_EDGE, 'c', 'g')]).toEqual([true, true, false]);
  });

  test('does not ask where the gate goes onto a way back that has one', () => {
    expect(asks(drawn(design(gate('g'), 'a -> b', 'b -> a [max 2]'), 'bg'), 'g', 'a')).toBe(false);
  });
});

test.each([
  ['the end after a gate', moveLineEnd({ from: 'g', to: 'b' }, 'to', 'c'), 'a>c | a c'],
  ['the end before a gate', moveLineEnd({ from: 'a', to: 'g' }, 'from', 'c'), 'c>b | c b'],
  ['an end off a gate', moveLineEnd({ from: 'a', to: 'g' }, 'to', 'c'), 'a>c, g>b | - b'],
  ['erasing the way out', eraseLine({ from: 'g', to: 'b' }), 'a>g | a -'],
  ['erasing the way in', eraseLine({ from: 'a', to: 'g' }), 'g>b | - b'],
])('only the line that is handled changes: %s', (_, command, expected) => {
  expect(wiringOf(edited(ON_EDGE, command))).toBe(expected);
});

describe('an agent that is started by hand', () => {
  const manual = (text: string, name: string) =>
    text.replace(`agent ${name} {\n`, `agent ${name} {\n    invocation: manual\n`);
  const line = { from: 'a', to: 'b' };

  test.each([
    ['a line to it', drawLine('b', 'c')],
    ['a line from it', drawLine('c', 'a')],
    ['a moved end', moveLineEnd(line, 'to', 'c')],
    ['a drop on a line', splitLine(line, { first: ['c'], last: ['c'] })],
  ])('is started by the flow after %s, and that is said', (_, command) => {
    const text = design(gate('g'), 'a -> b');
    expect(edited(manual(text, 'c'), command)).toBe(edited(text, command));
    expect(command(readText(manual(text, 'c')).topology)).toMatchObject({ notice: expect.stringContaining('"c"') });
  });

  test('stays so if its author had put it on the flow', () => {
    expect(drawn(manual(design(gate('g'), 'a -> b'), 'b'), 'bc')).toContain('invocation: manual');
  });
});
