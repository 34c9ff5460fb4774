import { diagramOf, type Card } from '../../diagram/diagram';
import type { Direction } from '../../diagram/geometry';
import { groupBy } from '../../model/lookup';
import type { Topology } from '../../model/model';
import { outlineOf, type Outline } from '../../pictures/outline';
import { paletteOf } from '../../pictures/palette';
import { CARD_LOOKS, strokeOf } from '../../diagram/look';
import type { ExportTarget } from '../target';

const SHAPES: Record<Card['kind'], readonly [string, string]> = {
  agent: ['(', ')'],
  action: ['[', ']'],
  gate: ['([', '])'],
  human: ['[/', '/]'],
  group: ['[[', ']]'],
  orchestrator: ['{{', '}}'],
  missing: ['>', ']'],
  note: ['[', ']'],
  frame: ['[[', ']]'],
  trigger: ['([', '])'],
  schedule: ['([', '])'],
  interface: ['([', '])'],
  store: ['[(', ')]'],
  server: ['[', ']'],
  skill: ['[', ']'],
  tool: ['[', ']'],
  file: ['[', ']'],
  hook: ['[', ']'],
};

/**
 * Inside quotes Mermaid still reads HTML, Markdown, `%%` directives, `$$` formulas and `fa:` icons. So all punctuation
 * that could begin one is written as an entity code, and so is the first sign of what would be a Markdown list. It looks
 * for formulas after decoding those, so two dollar signs are also kept apart by an invisible joiner. Any line
 * with `direction LR` in it is taken for that statement, so the space after that word is a code too.
 */
const escaped = (text: string): string =>
  text
    .replace(/\$(?=\$)/g, '$$\u2060')
    .replace(
      /["#$%&*:;<>@[\\\]_`|~]|^[-+=]|(?<=^\d+)[.)]|(?<=www)\.|(?<=direction)\s/gi,
      (sign) => `#${sign.charCodeAt(0)};`,
    );
const label = (rows: readonly string[]): string => `"${rows.map(escaped).join('<br>')}"`;

export const statementsOf = ({ nodes, lines }: Omit<Outline, 'frames'>): string[] => [
  ...nodes.map(({ id, kind, rows }) => id + SHAPES[kind][0] + label(rows) + SHAPES[kind][1]),
  ...lines.map(({ from, to, line, rows }) => {
    const arrow = line.kind === 'error' ? '-.-x' : strokeOf(line).dashes ? '-.->' : '-->';
    return `${from} ${arrow}${rows.length > 0 ? `|${label(rows)}|` : ''} ${to}`;
  }),
];

export const flowchart = (direction: Direction, statements: readonly string[]): string =>
  `flowchart ${direction === 'down' ? 'TD' : 'LR'}\n${statements.map((line) => `  ${line}\n`).join('')}`;

export function printMermaid(topology: Topology, direction: Direction, diagram = diagramOf(topology)): string {
  const outline = outlineOf(topology, diagram);
  const colour = paletteOf('light');
  return flowchart(direction, [
    ...statementsOf(outline),
    ...outline.frames.flatMap(({ id, title, ids }) => [
      `subgraph ${id}[${label([title])}]`,
      ...ids.map((member) => `  ${member}`),
      'end',
    ]),
    ...[...groupBy(outline.nodes, ({ kind }) => kind)].flatMap(([kind, members]) => [
      `classDef ${kind} stroke:${colour(CARD_LOOKS[kind].colour)}`,
      `class ${members.map(({ id }) => id).join(',')} ${kind}`,
    ]),
  ]);
}

export const MERMAID = {
  id: 'mermaid',
  name: 'Mermaid',
  ending: 'mmd',
  hint: 'For a mermaid code block. Mermaid makes its own layout.',
  print: printMermaid,
} as const satisfies ExportTarget;
