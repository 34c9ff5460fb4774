import { expect, test } from 'vitest';
import { layeredDiagram } from '../diagram/layers';
import { quickLayout } from '../diagram/quick';
import { placedBy } from '../diagram/routes';
import { importFiles } from '../document/convert/import';
import { firstNoteDifference } from '../model/notes';
import { printMermaid } from '../exports/mermaid';
import { paletteOf } from '../pictures/palette';
import { pictureOf } from '../pictures/picture';
import { printSvg } from '../pictures/svg';
import { readText } from '../testing/edit';
import { compare } from '.';

const OLD = 'topology t : [] {\n  # First\n  agent a {}\n  agent b {}\n  flow {\n    # Gone\n    a -> b\n  }\n}\n';
const NEW = `${OLD.replace('# First', '# A <b> & "c"\n  # Frame: Start').replace('# Gone', '')}\n# Note: Free\n`;

test('a review lists changed notes, and counts none as a change', () => {
  const [old, now] = [OLD, NEW].map((text) => ({ label: 'x', reading: readText(text) }));
  expect(compare(old, now)).toMatchObject({
    changes: [],
    noteChanges: [
      'Note on a: “A <b> & "c"” (was “First”)',
      'a is in the frame “Start”',
      'Note on a -> b removed: “Gone”',
      'Free note: “Free”',
    ],
  });
  expect(compare(now, now).noteChanges).toEqual([]);
});

test('pictures hold notes and frames, as text', () => {
  const { topology } = readText(NEW);
  const diagram = layeredDiagram(topology, []);
  const svg = printSvg(
    pictureOf(topology, diagram),
    placedBy(diagram, quickLayout(diagram, 'down')),
    paletteOf('light'),
  );
  for (const text of ['>A &lt;b&gt; &amp; &quot;c&quot;<', '>Start<', '>Free<']) expect(svg).toContain(text);
  const mermaid = printMermaid(topology, 'down', diagram);
  for (const text of ['<br>✎ A #60;b#62;', 'subgraph f1["Start"]\n    n1\n  end', 'n3["✎ Free"]'])
    expect(mermaid).toContain(text);
});

test('they return from our own Mermaid chart', () => {
  const { topology } = readText(NEW.replace('    a -> b', '    # Two\n    # lines\n    a -> b'));
  const text = printMermaid(topology, 'down', layeredDiagram(topology, []));
  const imported = readText(importFiles([{ path: 'chart.mmd', text }]).source.text).topology;
  expect(imported.edges.map(({ note }) => note)).toEqual(['Two\nlines']);
  expect(firstNoteDifference(imported, topology)).toBeUndefined();
});
