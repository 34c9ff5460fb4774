import { parseFlowchart } from '@mermaid-js/diagram-flowchart/language';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../../testing/seed';
import { excessIn } from './census';

const name = fc.constantFrom('a', 'b', 'c1', 'd-e', 'f.g', 'ñu', 'ending', 'oak');
const SHAPES = [
  '',
  '',
  '[Box]',
  '("a ) b")',
  '{{Hex}}',
  '[(Store)]',
  '((Round))',
  '["one\np --> q\n"]',
  ':::hot',
  '>Flag]',
  '@{ shape: circle }',
];
const ARROWS = [
  ' --> ',
  '-->',
  ' --- ',
  ' -.-> ',
  ' ==> ',
  ' <--> ',
  ' -->|p --> q| ',
  ' -- yes --> ',
  ' --x ',
  ' & ',
  ' ~~~ ',
  ' -. p .-> ',
  ' == p ==> ',
];
const RARE_SHAPES = ['@{\nlabel: p\n}', '[one\np --> q\nr]'];
const RARE_ARROWS = [' e1@--> ', ' -- "p\nq --> r\n" --> ', ' -- p\nq\nr --> '];
const OTHERS = [
  '%% p --> q',
  'subgraph s [Title]\nend',
  'style a fill:#fff',
  'classDef hot fill:#f00',
  'click a "p --> q"',
  'accTitle: p --> q',
  'accDescr {\np --> q\n}',
  'mermaid m {\ngraph TD\np{r} --> q\ns --> t\n}',
  'direction LR',
  'a\nx-->b',
  'p --> q direction LR',
  '',
];

function statementOf(shapes, arrows) {
  const node = fc.tuple(name, fc.constantFrom(...shapes));
  const rest = fc.array(fc.tuple(fc.constantFrom(...arrows), node), { maxLength: 3 });
  return fc.tuple(node, rest, fc.constantFrom('', ';')).map((parts) => parts.flat(3).join(''));
}

const chartOf = (statement) =>
  fc.array(statement, { minLength: 1, maxLength: 5 }).map((lines) => `graph TD\n  ${lines.join('\n  ')}`);

function sizeOf(text) {
  const { model, diagnostics } = parseFlowchart(text);
  fc.pre(diagnostics.every(({ severity }) => severity !== 'error'));
  return { nodes: model.vertices.length, edges: model.edges.length };
}

test('a chart is never counted as larger than the parser finds it', () => {
  const statement = statementOf([...SHAPES, ...RARE_SHAPES], [...ARROWS, ...RARE_ARROWS]);
  const property = fc.property(chartOf(fc.oneof(statement, fc.constantFrom(...OTHERS))), (text) => {
    expect(excessIn(text, sizeOf(text))).toBeUndefined();
  });
  fc.assert(property, { seed: SEED, numRuns: 2000 });
});

test('statements of the usual forms are counted in full', () => {
  const property = fc.property(chartOf(statementOf(SHAPES, ARROWS)), (text) => {
    const { nodes, edges } = sizeOf(text);
    expect(excessIn(text, { nodes: nodes - 1, edges })?.limit).toBe('nodes');
    expect(excessIn(text, { nodes, edges: edges - 1 })?.limit).toBe('edges');
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});
