import { readFileSync } from 'node:fs';
import Elk from 'elkjs/lib/elk.bundled.js';
import { expect, test } from 'vitest';
import { at, version } from '../diff/testing/versions';
import { autoLayout } from '../diagram/auto-layout';
import { contains } from '../diagram/geometry';
import { printDot } from '../exports/dot';
import { printMermaid } from '../exports/mermaid';
import { paletteOf, TOKENS } from './palette';
import { pictureOf } from './picture';
import { draw } from './svg';
import { fitted } from '../diagram/text';
import { placedBy } from '../diagram/routes';

const { topology } = version(
  at(`agent end { model: opus }; agent b { }; gates { gate g { after: end; before: b } }
      flow { end -> b [when end.note == "a b"]; b -> end [max 2]; b -x-> lost }`),
).reading;

test('the palette is that of the page', () => {
  const css = readFileSync('src/app/ui/tokens.css', 'utf8');
  for (const [name, [light, dark]] of Object.entries(TOKENS))
    expect(css).toContain(`--${name}: light-dark(${light}, ${dark});`);
});

test('Mermaid', () => {
  expect(printMermaid(topology, 'right').split('\n').slice(0, 9)).toEqual([
    'flowchart LR',
    '  n1("end<br>Agent · opus")',
    '  n2("b<br>Agent")',
    '  n3(["g<br>Gate"])',
    '  n4>"lost<br>Not declared"]',
    '  n1 -->|"note == #34;a b#34;"| n3',
    '  n2 -.->|"max 2"| n1',
    '  n2 -.-x|"on error"| n4',
    '  n3 --> n2',
  ]);
});

test('Mermaid gets no formula out of a name', () => {
  const nodes = topology.nodes.map((node) => ({ ...node, name: '$$x' }));
  expect(printMermaid({ ...topology, nodes }, 'down')).toContain('n1("#36;\u2060#36;x<br>');
});

test('Mermaid gets no statement of direction out of a name', () => {
  const nodes = topology.nodes.map((node) => ({ ...node, name: 'Set direction  LR' }));
  expect(printMermaid({ ...topology, nodes }, 'down')).toContain('n1("Set direction#32;LR<br>');
});

test('DOT', () => {
  const dot = printDot({ ...topology, name: 'a\\' }, 'down');
  expect(dot).toMatch(/^digraph "a\\\\" \{\n {2}rankdir=TB;/);
  expect(dot).toContain('n1 -> n3 [label="note == \\"a b\\""');
  expect(dot).toContain('n2 -> n1 [label="max 2", style=dashed, constraint=false');
});

test('an SVG holds every card, line and label within its bounds', async () => {
  const picture = pictureOf(topology);
  const arrangement = await autoLayout(picture.diagram, 'down', (graph) => new Elk().layout(graph));
  const { content, bounds, boxes } = draw(picture, placedBy(picture.diagram, arrangement), paletteOf('light'));
  const count = (name: string) => content.markup.split(`class="${name}"`).length - 1;
  expect([count('node'), count('edge'), count('label')]).toEqual([4, 4, 3]);
  for (const { x, y, width, height } of boxes.values())
    expect(contains(bounds, { x, y }) && contains(bounds, { x: x + width, y: y + height })).toBe(true);
});

test('a long text is cut between characters, never inside one', () => {
  expect(fitted('😀'.repeat(50), { size: 10 }, 50)).toBe('😀😀😀…');
  expect(fitted('two\nlines', { size: 10 }, 100)).toBe('two lines');
});
