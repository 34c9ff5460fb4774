import { expect, test } from 'vitest';
import { readText } from '../testing/edit';
import { withFolds } from './folds';
import { layeredDiagram } from './layers';
import { frameKey, noteRows, NOTE_TYPE } from './notes';
import { quickLayout } from './quick';
import { textWidth } from './text';

const TEXT = `topology t : [] {
  # Starts it.
  # TODO: a better name
  # Frame: Ends
  agent a {}
  agent b {}
  # Frame: Ends
  agent c {}
  flow {
    # Always.
    a -> b -> c
    a -> c
  }
}

# Note: Free
`;
const diagram = layeredDiagram(readText(TEXT).topology, []);

test('notes are on their cards and lines, and a named frame is drawn with every layer off', () => {
  expect(diagram.cards.map(({ kind, note }) => [kind, note])).toEqual([
    ['agent', 'Starts it.\nTODO: a better name'],
    ['agent', undefined],
    ['agent', undefined],
    ['note', 'Free'],
  ]);
  expect(diagram.lines.map(({ note }) => note)).toEqual(['Always.', undefined, undefined]);
  expect(diagram.frames).toEqual([{ key: frameKey('Ends'), title: 'Ends', members: ['agent:a', 'agent:c'] }]);
});

test('a folded frame is one card, and a flow that leaves it and returns is a loop', () => {
  const folded = withFolds(diagram, new Map([[frameKey('Ends'), { x: 0, y: 0 }]]));
  expect(folded.cards.map(({ name, subtitle }) => [name, subtitle])).toEqual([
    ['Ends', '2 nodes · 1 TODO'],
    ['b', 'Agent'],
    ['Free', undefined],
  ]);
  expect(folded.lines.map(({ source, target, back }) => [source, target, back])).toEqual([
    ['framed:Ends', 'agent:b', false],
    ['agent:b', 'framed:Ends', true],
  ]);
  expect(quickLayout(folded, 'down').positions.size).toBe(3);
  expect(withFolds(diagram, new Map())).toBe(diagram);
});

test('a long note is wrapped whole, up to its last row', () => {
  const text = `${'some words '.repeat(40)}\n\n${'x'.repeat(150)}`;
  const rows = noteRows(text, 180, 100);
  expect(rows.join('').replaceAll(' ', '')).toBe(text.replaceAll(/\s/g, ''));
  expect(Math.max(...rows.map((row) => textWidth(row, NOTE_TYPE)))).toBeLessThanOrEqual(180);
  expect(noteRows(text, 180, 3)).toEqual([rows[0], rows[1], '…']);
});
