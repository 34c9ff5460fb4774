import type { Card } from '../diagram/diagram';
import type { Direction } from '../diagram/geometry';
import { groupBy } from '../model/lookup';
import type { Topology } from '../model/model';
import { outlineOf } from './outline';
import { paletteOf } from './palette';
import { KIND_TOKENS } from './picture';

const SHAPES: Record<Card['kind'], readonly [string, string]> = {
  agent: ['(', ')'],
  action: ['[', ']'],
  gate: ['([', '])'],
  human: ['[/', '/]'],
  group: ['[[', ']]'],
  orchestrator: ['{{', '}}'],
  missing: ['>', ']'],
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
 * for formulas after decoding those, so two dollar signs are also kept apart by an invisible joiner.
 */
const escaped = (text: string): string =>
  text
    .replace(/\$(?=\$)/g, '$$\u2060')
    .replace(/["#$%&*:;<>@[\\\]_`|~]|^[-+=]|(?<=^\d+)[.)]|(?<=www)\./g, (sign) => `#${sign.charCodeAt(0)};`);
const label = (rows: readonly string[]): string => `"${rows.map(escaped).join('<br>')}"`;

export function printMermaid(topology: Topology, direction: Direction): string {
  const { nodes, lines } = outlineOf(topology);
  const colour = paletteOf('light');
  const statements = [
    ...nodes.map(({ id, kind, rows }) => id + SHAPES[kind][0] + label(rows) + SHAPES[kind][1]),
    ...lines.map(({ from, to, line, rows }) => {
      const arrow = line.kind === 'error' ? '-.-x' : line.back || line.kind === 'anchor' ? '-.->' : '-->';
      return `${from} ${arrow}${rows.length > 0 ? `|${label(rows)}|` : ''} ${to}`;
    }),
    ...[...groupBy(nodes, ({ kind }) => kind)].flatMap(([kind, members]) => [
      `classDef ${kind} stroke:${colour(KIND_TOKENS[kind])}`,
      `class ${members.map(({ id }) => id).join(',')} ${kind}`,
    ]),
  ];
  return `flowchart ${direction === 'down' ? 'TD' : 'LR'}\n${statements.map((line) => `  ${line}\n`).join('')}`;
}
