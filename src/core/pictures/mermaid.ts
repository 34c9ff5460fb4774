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
const label = (lines: readonly string[]): string => `"${lines.map(escaped).join('<br>')}"`;

export function printMermaid(topology: Topology, direction: Direction): string {
  const { nodes, links } = outlineOf(topology);
  const colour = paletteOf('light');
  const statements = [
    ...nodes.map(({ id, kind, lines }) => id + SHAPES[kind][0] + label(lines) + SHAPES[kind][1]),
    ...links.map(({ from, to, link, lines }) => {
      const arrow = link.kind === 'error' ? '-.-x' : link.back || link.kind === 'anchor' ? '-.->' : '-->';
      return `${from} ${arrow}${lines.length > 0 ? `|${label(lines)}|` : ''} ${to}`;
    }),
    ...[...groupBy(nodes, ({ kind }) => kind)].flatMap(([kind, members]) => [
      `classDef ${kind} stroke:${colour(KIND_TOKENS[kind])}`,
      `class ${members.map(({ id }) => id).join(',')} ${kind}`,
    ]),
  ];
  return `flowchart ${direction === 'down' ? 'TD' : 'LR'}\n${statements.map((line) => `  ${line}\n`).join('')}`;
}
