import { expect, test } from 'vitest';
import { fixed } from '../../../checks/testing/findings';
import { check } from '../../../document/check';
import { updateEdge } from '../../../commands/edges';
import { readText } from '../../../testing/edit';

function bounded(action: object) {
  const steps = [
    { name: 'A', action, next: ['B'] },
    { name: 'B', action: { kind: 'Pool', instructions: { inline: 'Work.' } }, next: [] },
  ];
  const plain = readText(JSON.stringify({ steps }));
  const reading = fixed(plain, { title: '', command: updateEdge(plain.topology.edges[0].key, { max: 3 }) });
  return { plain, reading, found: check(reading).filter(({ rule }) => rule === 'ignored-by-script') };
}

test('a bound on the edge of a Command step is said to have no effect, and can be removed', () => {
  const { plain, reading, found } = bounded({ kind: 'Command', script: 'echo []' });
  expect(found.map(({ message }) => message)).toEqual([
    'The script of "A" alone decides whether "B" follows, so the bound on this edge has no effect.',
  ]);
  expect(fixed(reading, found[0].fixes[0]).source.text).toBe(plain.source.text);
});

test('a Pool step is told of its bound', () => {
  expect(bounded({ kind: 'Pool', instructions: { inline: 'Work.' } }).found).toEqual([]);
});
