import { expect, test } from 'vitest';
import { readText } from '../testing/edit';
import { routesFrom } from './routes';

function routes(outputs: string, ...edges: string[]) {
  const { topology } = readText(`topology t : [pipeline] {
    agent a { output-schema {\n${outputs}\n} }
    agent b { }
    agent c { }
    flow {\n${edges.join('\n')}\n}
  }`);
  const { tables, others } = routesFrom(topology, 'a');
  return [...tables.flatMap((table) => table.routes), ...others].map(({ words, edge, when }) => [
    words,
    edge?.to ?? when,
  ]);
}

test('each listed value has a row, in the order of the list', () => {
  expect(routes('kind: bug | idea | spam', 'a -> c [when a.kind == spam]', 'a -> b [when a.kind == bug]')).toEqual([
    ['bug', 'b'],
    ['idea', 'a.kind == idea'],
    ['spam', 'c'],
  ]);
});

test('ranges run upwards, and a gap that one condition can fill offers it', () => {
  expect(routes('score: number', 'a -> b [when a.score >= 80]', 'a -> c')).toEqual([
    ['< 80', 'a.score < 80'],
    ['>= 80', 'b'],
    ['always', 'c'],
  ]);
  expect(routes('score: number', 'a -> b [when a.score > 80]', 'a -> c [when a.score < 20]')).toEqual([
    ['< 20', 'c'],
    ['values from 20 and up to 80', undefined],
    ['> 80', 'b'],
  ]);
});

test('free text has a last row for all other texts, and an error edge is no route of a value', () => {
  expect(routes('kind: string', 'a -> b [when a.kind == bug]', 'a -x-> c')).toEqual([
    ['bug', 'b'],
    ['any other text', undefined],
    ['on error', 'c'],
  ]);
});
