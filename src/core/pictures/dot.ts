import type { Card } from '../diagram/diagram';
import type { Direction } from '../diagram/geometry';
import type { Topology } from '../model/model';
import { outlineOf } from './outline';
import { paletteOf } from './palette';
import { KIND_TOKENS, strokeOf } from './picture';

const SHAPES: Record<Card['kind'], string> = {
  agent: 'style=rounded',
  action: 'shape=box',
  gate: 'shape=ellipse',
  human: 'shape=parallelogram',
  group: 'peripheries=2',
  orchestrator: 'shape=hexagon',
  missing: 'style=dashed',
};

/** Graphviz reads backslash codes such as `\N`, and HTML entities, in any label. */
const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
const quoted = (lines: readonly string[]): string => `"${lines.map(escaped).join('\\n')}"`;

export function printDot(topology: Topology, direction: Direction): string {
  const { nodes, links } = outlineOf(topology);
  const colour = paletteOf('light');
  const statements = [
    `rankdir=${direction === 'down' ? 'TB' : 'LR'}`,
    'node [shape=box, fontname="Helvetica", fontsize=12, margin="0.2,0.1"]',
    'edge [fontname="Helvetica", fontsize=10]',
    ...nodes.map(
      ({ id, kind, lines }) => `${id} [label=${quoted(lines)}, ${SHAPES[kind]}, color="${colour(KIND_TOKENS[kind])}"]`,
    ),
    ...links.map(({ from, to, link, lines }) => {
      const { token, dashes } = strokeOf(link);
      const attributes = [
        lines.length > 0 && `label=${quoted(lines)}`,
        dashes && `style=${link.kind === 'error' ? 'dotted' : 'dashed'}`,
        link.back && 'constraint=false',
        `color="${colour(token)}"`,
      ];
      return `${from} -> ${to} [${attributes.filter(Boolean).join(', ')}]`;
    }),
  ];
  return `digraph ${quoted([topology.name ?? 'workflow'])} {\n${statements.map((line) => `  ${line};\n`).join('')}}\n`;
}
