import { expect, test } from 'vitest';
import { detailOf } from '../../diagram/node-cards';
import { printMermaid } from '../../exports/mermaid';
import { textAt } from '../../model/entries';
import { NO_FILES } from '../../model/reading';
import { read } from '../read';
import { isFileForImport, isForImport } from './importable';
import { imported, importRefusal } from './testing/imported';

const chart = (body) => imported({ 'chart.mmd': `flowchart TD\n${body}` });
const arrows = ({ edges }) => edges.map(({ from, to }) => `${from} -> ${to}`);

test('a node is named by its id, or by its label where the id says nothing', () => {
  const { topology, problems } = chart(
    'A["<b>Write</b> the draft<br>#quot;fast#quot;"] --> editor{Good?} --> B[Write the draft] --> C[审核] --> D["`**Ship**`"]',
  );
  expect(topology.nodes.map(({ name, entries }) => [name, textAt(entries, 'description')])).toEqual([
    ['write-the-draft', 'Write the draft "fast"'],
    ['editor', 'Good?'],
    ['write-the-draft-2', 'Write the draft'],
    ['C', '审核'],
    ['ship', undefined],
  ]);
  expect(problems).toEqual([]);
});

test.each([
  ['verdict == approve', 'a.verdict == approve'],
  ["if verdict != 'no'", 'a.verdict != no'],
  ['score ≥ 0.8', 'a.score >= 0.8'],
  ['score #lt; 3', 'a.score < 3'],
  ['first.done == true', 'first.done == true'],
  ['result.kind == bug', 'a.result.kind == bug'],
])('the label %s is a condition, on an output that is declared', (label, when) => {
  const { topology, problems } = chart(`first --> a -->|"${label}"| b\na --> c`);
  expect(topology.edges[1]).toMatchObject({ when });
  expect([topology.edges[1].note, problems]).toEqual([undefined, []]);
});

test.each(['Yes', 'on success', 'draft > review', 'a == b and c', 'x = 1', 'wait here'])(
  'the label %s is a note',
  (label) => {
    const { topology, report } = chart(`a -->|"${label}"| b`);
    expect(topology.edges.map(({ when, note, onError, entries }) => [when, note, onError, entries])).toEqual([
      [undefined, label, undefined, []],
    ]);
    expect(report).toContain('edge a -> b: Its label is no condition');
  },
);

test('a condition follows a node whose name the DSL forbids', () => {
  const { topology, problems } = chart('flow -->|v == x| b\nflow -->|v == y| c');
  expect(topology.edges.map(({ when }) => when)).toEqual(['flow-step.v == x', 'flow-step.v == y']);
  expect(problems).toEqual([]);
});

test('no bound is invented for a loop, and one that is written is taken', () => {
  expect(chart('a --> b --> a').report).toContain('none is invented');
  expect(chart('a --> b -->|max 3| a').topology.edges[1].max).toBe(3);
});

test('each kind of line gives the edges that it shows', () => {
  const { topology, report } = chart('a & b ==> c --- d\nd <--> e\ne ~~~ f\ne -. later .-> f');
  expect(arrows(topology)).toEqual(['a -> c', 'b -> c', 'c -> d', 'd -> e', 'e -> d', 'e -> f']);
  expect(report).toContain('line styles and invisible lines are left out');
});

test('subgraphs are frames, and a line to one leads to its first node if it has just one', () => {
  const { topology, report } = chart(
    'subgraph outer [The team]  \nlead\nsubgraph inner [Checks]\nlint --> vet\nend\nend\nsubgraph pair\nx\ny\nend\nlead --> inner --> ship --> pair',
  );
  expect(Object.fromEntries(topology.nodes.map(({ name, frame }) => [name, frame]))).toEqual({
    lead: 'The team',
    lint: 'Checks',
    vet: 'Checks',
    x: 'pair',
    y: 'pair',
    ship: undefined,
  });
  expect(arrows(topology)).toEqual(['lint -> vet', 'lead -> lint', 'vet -> ship']);
  expect(report).toContain('The line from ship to pair ends at a subgraph');
  expect(report).toContain('Frames do not nest');
});

test('of Markdown the first flowchart is taken, and the others are named', () => {
  const block = (text) => `\`\`\`mermaid\n${text}\n\`\`\`\n`;
  const text = `\uFEFFgraphs, in short\n${block('pie')}${block('graph LR; a-->b')}${block('graph TD\nc')}`;
  const { topology, report } = imported({ 'README.md': text.replaceAll('\n', '\r\n') });
  expect(arrows(topology)).toEqual(['a -> b']);
  expect(report).toContain('not what begins at line 9');
});

test.each([
  ['Intro\n```mermaid\ngraph TD\n  a[open --> b\n```', 'x.md, line 4, column 4: Unclosed node label'],
  ['sequenceDiagram\n a->>b: hi', 'it is not a Claude Code agent file or a Mermaid flowchart'],
  ['flowchart TD\n', 'a flowchart without nodes'],
  [`graph TD\n${'subgraph s\n'.repeat(201)}`, 'limit of 200 levels'],
  [`graph TD\n${Array.from({ length: 200_000 }, (_, at) => `a${at}`).join('\n')}`, 'limit of 20,000 nodes'],
  [`graph TD\n${'a & '.repeat(400)}a --> ${'b & '.repeat(400)}b`, 'limit of 100,000 edges'],
])('a refusal names the cause (%#)', (text, reason) => {
  expect(importRefusal({ 'x.md': text })).toContain(reason);
});

test('an exported picture gives back its nodes and edges, with its gate as a stop in the flow', () => {
  const text = `topology t : [] {
    agent writer { model: sonnet }
    agent editor { model: opus
      outputs { verdict: approve | revise } }
    gates { gate lint { after: editor, run: "lint.sh" } }
    action ship { kind: git }
    human owner { timeout: 2h }
    flow {
      writer -> editor
      editor -> writer [when editor.verdict == revise, max 3]
      editor -> ship [when editor.verdict == approve, wait 5s]
      ship -x-> owner
    }
  }`;
  const picture = printMermaid(read({ format: 'at', text, files: NO_FILES }).topology, 'down');
  const { topology } = imported({ '': picture });
  const nodes = topology.nodes.map((node) => [node.kind, node.name, detailOf(node)].join(' ').trim());
  expect(nodes.toSorted()).toEqual([
    'action ship git',
    'agent editor opus',
    'agent writer sonnet',
    'gate lint',
    'human owner 2h',
  ]);
  expect(topology.edges).toHaveLength(5);
  expect(topology.edges).toEqual(
    expect.arrayContaining(
      [
        { from: 'writer', to: 'editor' },
        { from: 'editor', to: 'lint' },
        { from: 'lint', to: 'writer', when: 'editor.verdict == revise', max: 3 },
        {
          from: 'lint',
          to: 'ship',
          when: 'editor.verdict == approve',
          entries: [expect.objectContaining({ key: 'wait', value: '5s' })],
        },
        { from: 'ship', to: 'owner', onError: '' },
      ].map((edge) => expect.objectContaining(edge)),
    ),
  );
});

test('a document with a flowchart in a prompt is no import', () => {
  const fenced = '```mermaid\ngraph TD\n a{x} --> b\n```';
  expect(isForImport(`# Plan\n${fenced}`)).toBe(true);
  expect(isForImport(`agent a {\n prompt {\n${fenced}\n}\n}`)).toBe(false);
  expect(isFileForImport('plan.at', fenced)).toBe(false);
});
